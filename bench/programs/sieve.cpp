#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

// Bytes, since `vector<bool>` packs its bits.
using Flags = std::vector<char>;

Flags sieve(long limit) {
  Flags isPrime(limit, true);
  isPrime[0] = isPrime[1] = false;
  for (long p = 2; p * p < limit; ++p)
    if (isPrime[p])
      for (long multiple = p * p; multiple < limit; multiple += p)
        isPrime[multiple] = false;
  return isPrime;
}

long mostInWindow(const Flags& marks, size_t width) {
  std::vector<long> before(marks.size() + 1);
  for (size_t i = 0; i < marks.size(); ++i)
    before[i + 1] = before[i] + marks[i];
  long most = 0;
  for (size_t end = width; end <= marks.size(); ++end)
    most = std::max(most, before[end] - before[end - width]);
  return most;
}

} // namespace

int main() {
  long total = 0;
  for (long round = 1; round <= 100; ++round)
    total += mostInWindow(sieve(1'000'000 - round), 100 * round);
  std::printf("%ld\n", total);
}
