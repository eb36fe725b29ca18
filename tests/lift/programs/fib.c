#include <stdio.h>

long fib(long n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
int main(int argc, char**) {
  printf("%ld\n", fib(19 + argc));
}
