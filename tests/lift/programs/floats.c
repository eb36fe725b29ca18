#include <math.h>
#include <stdio.h>

volatile double values[] = {0.0, -0.0, 1.5, -2.5, 1e18, 3e9, NAN, INFINITY};
int main(void) {
  for (int i = 0; i < 8; i++) {
    double x = values[i];
    double y = values[7 - i];
    printf("%d%d%d%d %g %g %g %g\n",
           x<y, x == y, x >= y, isnan(x) != 0, fabs(x), copysign(2, x), x> y ? x : y,
           (double)(float)x);
    if (x >= 0 && x < 1e19)
      printf("%lu %g\n", (unsigned long)x, (double)((unsigned long)x * 17));
  }
}
