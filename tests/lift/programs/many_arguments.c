#include <stdio.h>

[[gnu::noinline]] long integers(char a, short b, int c, long d, int e, int f, char g, long h,
                                int i) {
  return a + 2L * b + 3L * c + 4 * d + 5L * e + 6L * f + 7L * g + 8 * h + 9L * i;
}
[[gnu::noinline]] double reals(double a, float b, double c, double d, double e, double f, double g,
                               double h, float i, double j, int k) {
  return a - b + c * d - e / f + g * h + i * j + k;
}
[[gnu::noinline]] long forward(char a, short b, int c, long d, int e, int f, char g, long h,
                               int i) {
  return integers(g, b, c, h, e, f, a, d, i + 1);
}
int main(int n, char**) {
  printf("%ld %f\n", forward(-1, 2, n, 4, 5, 6, -7, 1L << 40, 9),
         reals(n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
  printf("%d %d %d %d %d %d %s %g %g %g %g %g %g %g %g %g %c\n", n, 2, 3, 4, 5, 6, "seven", .1, .2,
         .3, .4, .5, .6, .7, .8, .9, '!');
}
