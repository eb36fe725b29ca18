#include <stdint.h>
#include <stdio.h>

uint32_t table[256];
int main(void) {
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t c = i;
    for (int k = 0; k < 8; k++)
      c = c & 1 ? 0xEDB88320 ^ c >> 1 : c >> 1;
    table[i] = c;
  }
  uint32_t crc = ~0U;
  uint16_t low = 1;
  uint8_t mix = 0;
  for (const char* c = "The quick brown fox"; *c; c++) {
    crc = table[(crc ^ *c) & 255] ^ crc >> 8;
    low = (low + *c) % 65521;
    mix = (uint8_t)(mix << 3 | mix >> 5) ^ *c;
  }
  printf("%08x %u %u\n", ~crc, low, mix);
}
