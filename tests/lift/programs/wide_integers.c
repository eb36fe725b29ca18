#include <limits.h>
#include <stdint.h>
#include <stdio.h>

typedef unsigned __int128 Wide;
[[gnu::noinline]] uint64_t power(uint64_t base, uint64_t exponent, uint64_t modulus) {
  uint64_t result = 1;
  for (; exponent; exponent >>= 1, base = (Wide)base * base % modulus)
    if (exponent & 1)
      result = (Wide)result * base % modulus;
  return result;
}

int main(int n, char**) {
  Wide sum = 1;
  long product = 0;
  for (int i = 0; i < 70; i++)
    sum = sum * 3 + (sum >> (i + n)) - (sum < 1000);
  printf("%lx %lx %lu %d\n", (uint64_t)(sum >> 64), (uint64_t)sum,
         power(3, 1L << 50, UINT64_MAX - 58),
         __builtin_mul_overflow(LONG_MAX / 2, n + 2L, &product));
}
