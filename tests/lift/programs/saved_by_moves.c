#include <stdio.h>
#include <stdlib.h>

[[gnu::noinline]] long sum(long a, long b, long c, long d, long e, long f, long g, long h) {
  return a + b + c + d + e + f + g + h;
}
// gcc saves a register with `mov` here, and then pushes it as an argument.
// NOLINTBEGIN(misc-predictable-rand): any call will do
[[gnu::noinline]] long pick(long n) {
  if (n == 0)
    return rand() + 1;
  long a = rand();
  if (n != 5)
    return a + rand();
  long b = rand();
  long c = rand();
  long d = rand();
  return sum(1, 2, 3, 4, a, b, c, n) + d + b + c;
}

// NOLINTEND(misc-predictable-rand)

int main(int n, char**) {
  printf("%ld\n", pick(labs(n + 4L)));
}
