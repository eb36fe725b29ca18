#include <stdio.h>

void multiply(double a[8][8], double b[8][8], double c[8][8]) {
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++) {
      c[i][j] = 0;
      for (int k = 0; k < 8; k++)
        c[i][j] += a[i][k] * b[k][j];
    }
}

int main(int argc, char**) {
  double a[8][8];
  double b[8][8];
  double c[8][8];
  for (int j = 0; j < 8; j++)
    for (int i = 0; i < 8; i++) {
      a[i][j] = i - j * 0.5 + argc;
      b[j][i] = 1.0 / (i + j + 1);
    }
  multiply(a, b, c);
  for (int j = 0; j < 8; j++) {
    double sum = 0;
    for (int i = 0; i < 8; i++)
      sum += c[i][j];
    printf("%.10f\n", sum);
  }
}
