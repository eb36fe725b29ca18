// Runs each of `cases` on edge values and on random ones, and prints a digest of what it leaves.

#include <stdint.h>
#include <stdio.h>

// Two words of memory, rax, rcx, rdx, two words to compare for the first flags, the last flags,
// xmm0 and xmm1.
enum { StateWords = 12 };
typedef void Case(uint64_t* state);
extern Case* const cases[];

static const uint64_t edges[] = {
    0, 1, 2, 7, 8, 31, 32, 63, 64, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, INT32_MAX, 1U << 31,
    UINT32_MAX, INT64_MAX, 1UL << 63, UINT64_MAX, 0x8000800080008000,
    // As doubles: 1, 2.5, 2^31, -2^63, infinity and NaN. Then some of those as pairs of floats.
    0x3FF0000000000000, 0x4004000000000000, 0x41E0000000000000, 0xC3E0000000000000,
    0x7FF0000000000000, 0xFFF8000000000000, 0x402000003F800000, 0x4F000000CF000000,
    0x7F800000FFC00000};

static uint64_t anyWord(void) {
  static uint64_t seed = 1;
  seed = seed * 6364136223846793005 + 1442695040888963407;
  return seed >> 62 ? edges[(seed >> 32) % (sizeof edges / sizeof *edges)] : seed ^ seed << 21;
}

/// Which of two NaNs an operation passes on is not kept by LLVM, so all count as one.
static uint64_t withOneNan(uint64_t word, char kind) {
  if (kind == 'd')
    return (word & INT64_MAX) > 0x7FF0000000000000 ? UINT64_MAX : word;
  for (int shift = 0; kind == 's' && shift < 64; shift += 32)
    word |= (word >> shift & INT32_MAX) > 0x7F800000 ? (uint64_t)UINT32_MAX << shift : 0;
  return word;
}

extern const char floatKinds[];

int main(void) {
  for (int index = 0; cases[index]; index++) {
    uint64_t digest = 0;
    for (int round = 0; round < 2000; round++) {
      alignas(16) uint64_t state[StateWords];
      for (int word = 0; word < StateWords; word++)
        state[word] = anyWord();
      cases[index](state);
      for (int word = 0; word < StateWords; word++) {
        digest = (digest ^ withOneNan(state[word], floatKinds[index])) * 0x9E3779B97F4A7C15;
        digest ^= digest >> 29;
      }
    }
    printf("%lx\n", digest);
  }
}
