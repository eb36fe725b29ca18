#include <stdio.h>
#include <string.h>

static struct {
  char word[12];
  int count;
} table[64];
unsigned hash(const char* text) {
  unsigned h = 2166136261U;
  while (*text)
    h = (h ^ (unsigned char)*text++) * 16777619;
  return h;
}
int main(void) {
  char text[] = "the cat and the dog and the bird saw the cat";
  for (char* word = strtok(text, " "); word; word = strtok(nullptr, " ")) {
    unsigned at = hash(word) % 64;
    while (table[at].count && strcmp(table[at].word, word) != 0)
      at = (at + 1) % 64;
    memcpy(table[at].word, word, strlen(word) + 1);
    table[at].count++;
  }
  for (int i = 0; i < 64; i++)
    if (table[i].count)
      printf("%2d %-6s %d\n", i, table[i].word, table[i].count);
}
