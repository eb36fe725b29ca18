#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr std::array<std::string_view, 5> keys{"Window.Width", "Timeout", "Retry.Backoff.Factor",
                                               "Window.Scale", "Volume"};

std::string sample(long lines, long state) {
  std::string text;
  for (long i = 0; i < lines; ++i) {
    state = state * 48271 % 2147483647;
    if (i % 8 == 0)
      text += "# The next group was changed by hand.\n\n";
    text.append("  ").append(keys[state % keys.size()]).append(" = ");
    text.append(std::to_string(state % 1000)).append(".");
    text.append(std::to_string(state % 97)).append(" \n");
  }
  return text;
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
       text.remove_prefix(end + 1))
    pieces.push_back(text.substr(0, end));
  if (!text.empty())
    pieces.push_back(text);
  return pieces;
}

std::string_view trim(std::string_view text) {
  auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && isSpace(text.front()))
    text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back()))
    text.remove_suffix(1);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result)
    if (c >= 'A' && c <= 'Z')
      c += 'a' - 'A';
  return result;
}

double parse(std::string_view text) {
  double value = 0;
  std::from_chars(text.begin(), text.end(), value);
  return value;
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
  double total = 0;
  size_t names = 0;
  for (long round = 1; round <= 200; ++round) {
    std::vector<std::string> windowKeys;
    std::string text = sample(10'000, round);
    for (std::string_view raw : lines(text)) {
      std::string_view line = trim(raw);
      if (line.empty() || line.starts_with('#'))
        continue;
      size_t equals = line.find('=');
      if (equals == std::string_view::npos)
        continue;
      std::string key = lower(trim(line.substr(0, equals)));
      total += parse(trim(line.substr(equals + 1)));
      if (key.starts_with("window.")) {
        std::ranges::replace(key, '.', '_');
        windowKeys.push_back(std::move(key));
      }
    }
    names += join(windowKeys, ", ").size();
  }
  std::printf("%.2f %zu\n", total, names);
}
