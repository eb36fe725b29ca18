#include <stdio.h>

[[gnu::noinline]] int isOdd(unsigned n);
[[gnu::noinline]] int isEven(unsigned n) {
  return n == 0 ? 1 : isOdd(n - 1);
}
int isOdd(unsigned n) {
  return n == 0 ? 0 : isEven(n - 1);
}
[[gnu::noinline]] int say(const char* text, int n) {
  return printf("%s %d\n", text, n);
}
unsigned long gcd(unsigned long a, unsigned long b) {
  return b ? gcd(b, a % b) : a;
}
int main(int n, char**) {
  return say("even", isEven(1000 + n)) + say("gcd", (int)gcd(1071UL * n, 462));
}
