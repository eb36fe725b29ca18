#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

struct Tree {
  uint8_t byte;
  std::unique_ptr<Tree> left, right;
};

using Codes = std::unordered_map<uint8_t, std::string>;

std::unique_ptr<Tree> build(const std::vector<uint8_t>& message) {
  std::vector<long> counts(256);
  for (uint8_t byte : message)
    ++counts[byte];
  std::vector<std::pair<long, std::unique_ptr<Tree>>> forest;
  for (size_t byte = 0; byte < counts.size(); ++byte)
    if (counts[byte] > 0)
      forest.emplace_back(counts[byte], std::make_unique<Tree>(byte));
  while (forest.size() > 1) {
    std::ranges::sort(forest, [](const auto& a, const auto& b) { return a.first > b.first; });
    auto [m, left] = std::move(forest.back());
    forest.pop_back();
    auto [n, right] = std::move(forest.back());
    forest.pop_back();
    forest.emplace_back(m + n, std::make_unique<Tree>(0, std::move(left), std::move(right)));
  }
  return std::move(forest[0].second);
}

void collect(const Tree& tree, const std::string& prefix, Codes& codes) {
  if (!tree.left) {
    codes[tree.byte] = prefix;
    return;
  }
  collect(*tree.left, prefix + '0', codes);
  collect(*tree.right, prefix + '1', codes);
}

uint8_t decodeOne(const Tree& tree, std::string_view bits, size_t& at) {
  if (!tree.left)
    return tree.byte;
  if (bits[at++] == '0')
    return decodeOne(*tree.left, bits, at);
  return decodeOne(*tree.right, bits, at);
}

} // namespace

int main() {
  long state = 3;
  for (long round = 0; round < 1000; ++round) {
    std::vector<uint8_t> message;
    for (long i = 0; i < 4000; ++i) {
      state = state * 48271 % 2147483647;
      message.push_back(32 + state % (1 + state / 1000 % 90));
    }
    std::unique_ptr<Tree> tree = build(message);
    Codes codes;
    collect(*tree, "", codes);
    std::string bits;
    for (uint8_t byte : message)
      bits += codes.at(byte);
    std::vector<uint8_t> decoded;
    for (size_t at = 0; at < bits.size();)
      decoded.push_back(decodeOne(*tree, bits, at));
    std::printf("%4ld %.5f bits a byte, %s\n", round, static_cast<double>(bits.size()) / 4000,
                decoded == message ? "true" : "false");
  }
}
