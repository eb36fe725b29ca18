#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  char* data;
  size_t length, room;
} Buffer;
[[gnu::format(printf, 2, 3)]] void append(Buffer* b, const char* format, ...) {
  va_list list;
  va_list again;
  va_start(list, format);
  va_copy(again, list);
  size_t needed = vsnprintf(nullptr, 0, format, list) + 1;
  if (b->length + needed > b->room) {
    char* larger = realloc(b->data, b->room = 2 * (b->length + needed));
    if (!larger)
      abort();
    b->data = larger;
  }
  b->length += vsnprintf(b->data + b->length, needed, format, again);
  va_end(again);
  va_end(list);
}

int main(void) {
  Buffer b = {};
  for (int i = 0; i < 9; i++)
    append(&b, "{%d,%s,%.1e,%c,%ld,%x,%u}", i, i % 2 ? "odd" : "even", i * 1.5, 'a' + i,
           1L << 5 * i, i * 77, -i);
  fwrite(b.data, 1, b.length, stdout);
  free(b.data);
}
