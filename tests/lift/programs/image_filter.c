#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { Side = 32 };
typedef struct {
  uint8_t r, g, b;
} Pixel;
static uint8_t clamp(int x) {
  return x < 0 ? 0 : x > 255 ? 255 : x;
}
void sharpen(uint8_t to[restrict Side][Side], uint8_t from[restrict Side][Side]) {
  for (int y = 1; y < Side - 1; y++)
    for (int x = 1; x < Side - 1; x++)
      to[y][x] =
          clamp(5 * from[y][x] - from[y - 1][x] - from[y + 1][x] - from[y][x - 1] - from[y][x + 1]);
}

int main(int n, char**) {
  Pixel colour[Side][Side];
  uint8_t grey[Side][Side];
  uint8_t sharp[Side][Side] = {};
  unsigned difference = 0;
  for (int y = 0; y < Side; y++)
    for (int x = 0; x < Side; x++)
      colour[y][x] = (Pixel){x * y * n, x * 8, (x ^ y) * 9};
  for (int y = 0; y < Side; y++)
    for (int x = 0; x < Side; x++)
      grey[y][x] = (uint8_t)(0.3 * colour[y][x].r + 0.59 * colour[y][x].g + 0.11 * colour[y][x].b);
  sharpen(sharp, grey);
  for (int y = 0; y < Side; y++)
    for (int x = 0; x < Side; x++)
      difference += abs(sharp[y][x] - grey[y][x]);
  printf("%u %d\n", difference, sharp[9][20]);
}
