#include <stdint.h>
#include <stdio.h>

volatile uint64_t seeds[] = {1, 0x8000000000000000, 0xDEADBEEFCAFE, 12345};
int main(void) {
  for (int i = 0; i < 4; i++) {
    uint64_t x = seeds[i];
    int n = (int)(x % 61) + 1;
    printf("%d %d %d %lx %lx %x %d\n", __builtin_popcountl(x), __builtin_clzl(x), __builtin_ctzl(x),
           __builtin_bswap64(x), x << n | x >> (64 - n), (uint16_t)((int16_t)x >> (n & 7)),
           __builtin_parityl(x));
    printf("%lx %lx %d\n", x | 1UL << n, x & ~(1UL << n), (int)(x >> n & 1));
  }
}
