#include <stdio.h>

static char composite[3000001];
int main(void) {
  int count = 0;
  for (long i = 2; i <= 3000000; i++) {
    if (composite[i])
      continue;
    count++;
    for (long j = i * i; j <= 3000000; j += i)
      composite[j] = 1;
  }
  printf("%d\n", count);
}
