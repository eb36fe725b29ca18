// Computes a huge factorial in limbs of nine decimal digits, and counts each digit in it.
#include <cstdio>
#include <vector>

namespace {

constexpr long base = 1'000'000'000;

void multiply(std::vector<long>& limbs, long factor) {
  long carry = 0;
  for (long& limb : limbs) {
    long product = limb * factor + carry;
    limb = product % base;
    carry = product / base;
  }
  if (carry > 0)
    limbs.push_back(carry);
}

std::vector<long> countDigits(const std::vector<long>& limbs) {
  std::vector<long> counts(10);
  for (size_t i = 0; i < limbs.size(); ++i) {
    long rest = limbs[i];
    for (long place = 0; place < 9; ++place) {
      if (rest == 0 && i == limbs.size() - 1)
        break;
      ++counts[rest % 10];
      rest /= 10;
    }
  }
  return counts;
}

} // namespace

int main() {
  std::vector<long> factorial{1};
  for (long n = 2; n <= 20'000; ++n)
    multiply(factorial, n);
  std::vector<long> counts = countDigits(factorial);
  for (long digit = 0; digit < 10; ++digit)
    std::printf("%ld %ld\n", digit, counts[digit]);
}
