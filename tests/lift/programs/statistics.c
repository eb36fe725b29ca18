#include <math.h>
#include <stdint.h>
#include <stdio.h>

static uint64_t state = 88172645463325252;
static double uniform(void) {
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return (double)state / 0x1p64;
}
int main(void) {
  int bins[10] = {};
  double mean = 0;
  double squares = 0;
  float low = 1e9F;
  for (unsigned i = 1; i <= 5000; i++) {
    double x = sqrt(-2 * log(uniform()));
    x *= cos(6.2831853 * uniform());
    double delta = x - mean;
    mean += delta / i;
    squares += delta * (x - mean);
    low = fminf(low, (float)x);
    int bin = (int)floor(x + 5);
    bins[bin < 0 ? 0 : bin > 9 ? 9 : bin]++;
  }
  printf("%.6f %.6f %.3f\n", mean, sqrt(squares / 4999), low);
  for (int i = 0; i < 10; i++)
    printf("%d ", bins[i]);
}
