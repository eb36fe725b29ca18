#include <ctype.h>
#include <stdio.h>
#include <string.h>

void reverse(char* text) {
  for (size_t i = 0, j = strlen(text); i + 1 < j; i++, j--) {
    char c = text[i];
    text[i] = text[j - 1];
    text[j - 1] = c;
  }
}
int main(void) {
  char line[80];
  snprintf(line, sizeof line, "%s, %s! %05d", "Hello", "wörld", 42);
  for (char* c = line; *c; c++)
    *c = (char)(isupper((unsigned char)*c) ? tolower(*c) : toupper((unsigned char)*c));
  puts(line);
  reverse(strchr(line, '!'));
  fprintf(stdout, "%s %zu %s\n", line, strlen(line), strstr(line, "LO"));
  fputs("to the other stream\n", stderr);
}
