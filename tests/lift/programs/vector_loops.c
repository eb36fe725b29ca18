#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

uint8_t bytes[256];
int16_t shorts[256];
int ints[256];
float reals[256];
int main(int n, char**) {
  long sum = 0;
  int most = 0;
  int matches = 0;
  int dot = 0;
  for (int i = 0; i < 256; i++)
    bytes[i] = (uint8_t)(i * 37 + n);
  for (int i = 0; i < 256; i++)
    shorts[i] = (int16_t)(bytes[i] * 3 - 300);
  for (int i = 0; i < 256; i++)
    ints[i] = shorts[i] * i >> 2;
  for (int i = 0; i < 256; i++)
    reals[i] = (float)ints[i] * 0.5F + 1;
  for (int i = 0; i < 256; i++)
    sum += ints[i] + (int)reals[i];
  for (int i = 0; i < 256; i++)
    most = abs(ints[i]) > most ? abs(ints[i]) : most;
  for (int i = 0; i < 256; i++)
    matches += bytes[i] > 100;
  for (int i = 0; i < 128; i++)
    dot += shorts[i] * shorts[255 - i];
  printf("%ld %d %d %d\n", sum, most, matches, dot);
}
