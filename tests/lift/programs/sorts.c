#include <stdio.h>

void bubble(int* xs, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j + 1 < n - i; j++)
      if (xs[j] > xs[j + 1]) {
        int t = xs[j];
        xs[j] = xs[j + 1];
        xs[j + 1] = t;
      }
}

void quick(short* xs, int low, int high) {
  if (low >= high)
    return;
  short pivot = xs[(low + high) / 2];
  int i = low;
  int j = high;
  while (i <= j) {
    while (xs[i] < pivot)
      i++;
    while (xs[j] > pivot)
      j--;
    if (i <= j) {
      short t = xs[i];
      xs[i++] = xs[j];
      xs[j--] = t;
    }
  }
  quick(xs, low, j);
  quick(xs, i, high);
}

int main(void) {
  int a[50];
  short b[50];
  for (int i = 0; i < 50; i++)
    b[i] = (short)(a[i] = (i * 7919) % 101 - 50);
  bubble(a, 50);
  quick(b, 0, 49);
  for (int i = 0; i < 50; i += 7)
    printf("%d %d\n", a[i], b[i]);
}
