#include <math.h>
#include <stdio.h>

static long add(long a, long b) {
  return a + b;
}
static long mul(long a, long b) {
  return a * b;
}
static long least(long a, long b) {
  return a < b ? a : b;
}
long (*operations[])(long, long) = {add, mul, least};
double (*curve)(double) = sqrt;
int (*show)(const char*) = puts;
[[gnu::noinline]] long apply(int which, long a, long b) {
  return operations[which](a, b);
}
int main(void) {
  for (int i = 0; i < 3; i++)
    printf("%ld\n", apply(i, 6 + i, -7));
  printf("%f %f\n", curve(2), sqrt(9));
  show("done");
}
