#include <stdint.h>
#include <stdio.h>

[[gnu::noinline]] long triangle(int n) {
  long row[n + 1];
  row[0] = 1;
  for (int i = 1; i <= n; i++) {
    row[i] = 0;
    for (int j = i; j > 0; j--)
      row[j] += row[j - 1];
  }
  return n < 2 ? 1 : triangle(n - 3 < 0 ? 0 : n - 3) + row[n / 2];
}

int main(int n, char**) {
  alignas(64) char aligned[100];
  snprintf(aligned, sizeof aligned, "%ld", triangle(20 + n));
  printf("%s %d\n", aligned, (int)((uintptr_t)aligned % 64));
}
