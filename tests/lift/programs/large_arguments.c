#include <stdio.h>

typedef struct {
  long cells[100];
} Large;
[[gnu::noinline]] long total(Large large) {
  long sum = 0;
  for (int i = 0; i < 100; i++)
    sum += large.cells[i];
  return sum;
}
long (*volatile chosen)(Large) = total;
int (*volatile show)(const char*, ...) = printf;
int main(int n, char**) {
  char text[n + 30];
  Large large;
  for (int i = 0; i < 100; i++)
    large.cells[i] = i + n;
  snprintf(text, sizeof text, "%ld %ld", total(large), chosen(large));
  show("%s %f\n", text, 1.5 * n);
}
