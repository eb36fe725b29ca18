#include <stdio.h>

int main(void) {
  for (int row = -6; row <= 6; row++) {
    for (int column = -20; column <= 6; column++) {
      float x = 0;
      float y = 0;
      int n = 0;
      for (; n < 40 && x * x + y * y < 4; n++) {
        float t = x * x - y * y + (float)column / 10;
        y = 2 * x * y + (float)row / 6;
        x = t;
      }
      putchar(" .:-=+*#@"[n / 5]);
    }
    putchar('\n');
  }
}
