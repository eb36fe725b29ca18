#include <limits.h>
#include <stdio.h>

volatile long numbers[] = {100, -100, LONG_MAX, LONG_MIN + 1, 7, -3};
int main(void) {
  for (int i = 0; i < 6; i++) {
    long a = numbers[i];
    long b = numbers[4 + i % 2];
    printf("%ld %ld %lu %lu %d %u %d %d ", a / b, a % b, (unsigned long)a / b,
           (unsigned long)a % 10, (int)a / 7, (unsigned)a % (unsigned)b,
           (unsigned char)a / (unsigned char)b, (short)a % (short)b);
    printf("%ld %ld\n", a / 8, a % 1000003);
  }
}
