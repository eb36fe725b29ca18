#include <math.h>
#include <stdio.h>

typedef struct {
  double re, im;
} Complex;
static Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
void transform(Complex* out, const Complex* in, size_t n, size_t stride) {
  if (n == 1) {
    *out = *in;
    return;
  }
  transform(out, in, n / 2, 2 * stride);
  transform(out + n / 2, in + stride, n / 2, 2 * stride);
  for (size_t k = 0; k < n / 2; k++) {
    double angle = -6.283185307179586 * (double)k / (double)n;
    Complex t = times((Complex){cos(angle), sin(angle)}, out[k + n / 2]);
    Complex e = out[k];
    out[k] = (Complex){e.re + t.re, e.im + t.im};
    out[k + n / 2] = (Complex){e.re - t.re, e.im - t.im};
  }
}

int main(void) {
  Complex in[32];
  Complex out[32];
  for (int i = 0; i < 32; i++)
    in[i] = (Complex){i % 5 - 2, i & 1};
  transform(out, in, 32, 1);
  for (int i = 0; i < 32; i += 3)
    printf("%8.4f %8.4f\n", out[i].re, hypot(out[i].re, out[i].im));
}
