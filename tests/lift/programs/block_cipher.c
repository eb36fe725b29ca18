#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint32_t turn(uint32_t x, int n) {
  return x << n | x >> (32 - n);
}
static void quarter(uint32_t* s, int a, int b, int c, int d) {
  s[a] += s[b];
  s[d] = turn(s[d] ^ s[a], 16);
  s[c] += s[d];
  s[b] = turn(s[b] ^ s[c], 12);
  s[a] += s[b];
  s[d] = turn(s[d] ^ s[a], 8);
  s[c] += s[d];
  s[b] = turn(s[b] ^ s[c], 7);
}

int main(int n, char**) {
  uint32_t start[16];
  uint32_t s[16];
  unsigned char bytes[64];
  for (int i = 0; i < 16; i++)
    start[i] = 0x9E3779B9 * (i + n);
  memcpy(s, start, sizeof s);
  for (int round = 0; round < 20; round++)
    for (int i = 0; i < 4; i++)
      quarter(s, i, 4 + (i + round % 2) % 4, 8 + (i + round % 2 * 2) % 4,
              12 + (i + round % 2 * 3) % 4);
  for (int i = 0; i < 64; i++)
    bytes[i] = (s[i / 4] + start[i / 4]) >> (24 - i % 4 * 8);
  for (int i = 0; i < 64; i++)
    printf("%02x", bytes[i]);
}
