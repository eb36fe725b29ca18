#include <math.h>
#include <stdio.h>

double integrate(double (*f)(double), double from, double to, int steps) {
  double width = (to - from) / steps;
  double sum = 0;
  for (int i = 0; i < steps; i++)
    sum += f(from + (i + 0.5) * width);
  return sum * width;
}

double bell(double x) {
  return exp(-x * x);
}
int main(int argc, char**) {
  double angle = argc * 0.7;
  printf("%.12f %.12f\n", integrate(bell, -4, 4, 100), integrate(sin, 0, 3, 50));
  printf("%f %f %f %ld\n", sin(angle) * cos(angle), pow(angle, 2.5), atan2(10, angle),
         lround(log(angle) * 100));
}
