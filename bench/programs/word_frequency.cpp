#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

constexpr std::array<std::string_view, 12> syllables{"an",  "ber", "co",   "di", "est", "for",
                                                     "ing", "la",  "ment", "o",  "pre", "tion"};

std::string sample(long words, long state) {
  std::string text;
  for (long i = 0; i < words; ++i) {
    state = state * 48271 % 2147483647;
    size_t choices = state / 4;
    for (long j = 0; j <= state % 4; ++j) {
      text += syllables[choices % syllables.size()];
      choices /= syllables.size();
    }
    text += ' ';
  }
  return text;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t end = 0; (end = text.find(' ')) != std::string_view::npos;
       text.remove_prefix(end + 1))
    words.push_back(text.substr(0, end));
  return words;
}

} // namespace

int main() {
  std::string text = sample(200'000, 1);
  std::vector<std::string_view> words = wordsOf(text);
  for (long skipped = 0; skipped < 40; ++skipped) {
    std::unordered_map<std::string_view, long> counts;
    for (std::string_view word : std::span(words).subspan(skipped * 1000))
      ++counts[word];
    std::pair<long, std::string_view> top;
    for (const auto& [word, count] : counts)
      top = std::max(top, {count, word});
    std::printf("%zu %s %ld\n", counts.size(), std::string(top.second).c_str(), top.first);
  }
}
