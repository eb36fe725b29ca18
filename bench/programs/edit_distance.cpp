#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <vector>

namespace {

std::vector<uint8_t> text(long length, long state) {
  std::vector<uint8_t> bytes;
  for (long i = 0; i < length; ++i) {
    state = state * 48271 % 2147483647;
    bytes.push_back(state % 4);
  }
  return bytes;
}

long distance(const std::vector<uint8_t>& a, const std::vector<uint8_t>& b) {
  std::vector<long> above(b.size() + 1);
  std::vector<long> row(b.size() + 1);
  std::ranges::iota(above, 0);
  for (size_t i = 0; i < a.size(); ++i) {
    row[0] = static_cast<long>(i) + 1;
    for (size_t j = 0; j < b.size(); ++j)
      row[j + 1] = std::min(above[j] + (a[i] != b[j]), std::min(above[j + 1], row[j]) + 1);
    above.swap(row);
  }
  return above.back();
}

} // namespace

int main() {
  std::printf("%ld\n", distance(text(12000, 1), text(12000, 2)));
}
