#include <stdio.h>

static long fib(long n) {
  if (n < 2)
    return n;
  return fib(n - 1) + fib(n - 2);
}

static long gcd(long x, long y) {
  while (y != 0) {
    long rest = x % y;
    x = y;
    y = rest;
  }
  return x;
}

int main(void) {
  for (long i = 1; i <= 20; i++) {
    if (i % 15 == 0)
      puts("FizzBuzz");
    else if (i % 3 == 0)
      puts("Fizz");
    else if (i % 5 == 0)
      puts("Buzz");
    else
      printf("fib(%ld) = %ld, gcd %ld\n", i, fib(i), gcd(fib(i), 360));
  }
}
