#include <stdio.h>
#include <stdlib.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
char* encode(const unsigned char* data, size_t n) {
  char* text = calloc(n / 3 * 4 + 5, 1);
  char* out = text;
  for (size_t i = 0; i < n; i += 3) {
    unsigned group =
        data[i] << 16 | (i + 1 < n ? data[i + 1] << 8 : 0) | (i + 2 < n ? data[i + 2] : 0);
    for (size_t k = 0; k < 4; k++)
      *out++ = (char)(i + k <= n ? alphabet[group >> (18 - 6 * k) & 63] : '=');
  }
  return text;
}

int main(void) {
  for (size_t n = 7; n < 10; n++) {
    char* text = encode((const unsigned char*)"any\xff carnal", n);
    puts(text);
    free(text);
  }
}
