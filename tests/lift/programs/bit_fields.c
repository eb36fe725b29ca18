#include <stdint.h>
#include <stdio.h>

struct Flags {
  unsigned mode : 3;
  int delta : 7;
  unsigned on : 1;
  unsigned long big : 40;
};
union Pun {
  float real;
  uint32_t bits;
  uint8_t bytes[4];
};
[[gnu::noinline]] void turn(struct Flags* f) {
  f->mode += 3;
  f->delta -= 20;
  f->on ^= 1;
  f->big = f->big * 1001 + 1;
}
int main(int n, char**) {
  struct Flags f = {1, 5, 0, 77};
  for (int i = 0; i < 5; i++) {
    turn(&f);
    printf("%d %d %d %lu\n", f.mode, f.delta, f.on, f.big + 0UL);
  }
  union Pun pun = {.real = (float)n / 3};
  pun.bytes[1] ^= 0x80;
  printf("%x %.9f\n", pun.bits, pun.real);
}
