#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

constexpr std::string_view letters = "eeettaaooiinnsshrdlucm";

std::string signature(std::string word) {
  std::ranges::sort(word);
  return word;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0)
      text += separator;
    text += pieces[i];
  }
  return text;
}

} // namespace

int main() {
  long state = 9;
  std::unordered_map<std::string, std::vector<std::string>> groups;
  for (long i = 0; i < 500'000; ++i) {
    state = state * 48271 % 2147483647;
    std::string word;
    for (long length = 4 + state % 4; length > 0; --length) {
      state = state * 48271 % 2147483647;
      word += letters[state % letters.size()];
    }
    std::vector<std::string>& group = groups[signature(word)];
    if (std::ranges::find(group, word) == group.end())
      group.push_back(std::move(word));
  }

  std::vector<const decltype(groups)::value_type*> entries;
  for (const auto& entry : groups)
    if (entry.second.size() >= 3)
      entries.push_back(&entry);
  std::ranges::sort(entries, [](const auto* a, const auto* b) {
    return a->second.size() != b->second.size() ? a->second.size() > b->second.size()
                                                : a->first < b->first;
  });
  for (size_t rank = 0; rank < entries.size(); ++rank) {
    const auto& [key, group] = *entries[rank];
    std::printf("%6zu %-8s%4zu  %s\n", rank + 1, key.c_str(), group.size(),
                join(group, ", ").c_str());
  }
}
