#include <charconv>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos;
       text.remove_prefix(end + 1))
    pieces.push_back(text.substr(0, end));
  if (!text.empty())
    pieces.push_back(text);
  return pieces;
}

long parse(std::string_view text) {
  long value = 0;
  std::from_chars(text.begin(), text.end(), value);
  return value;
}

} // namespace

int main() {
  long total = 0;
  for (long round = 0; round < 20; ++round) {
    std::string text;
    for (long i = 0; i < 100'000; ++i) {
      text.append("item").append(std::to_string(i)).append(",");
      text.append(std::to_string(i * round)).append(",");
      text.append(std::to_string(i % 97)).append("\n");
    }
    for (std::string_view line : split(text, '\n')) {
      std::vector<std::string_view> fields = split(line, ',');
      total += static_cast<long>(fields[0].size()) + parse(fields[1]) - parse(fields[2]);
    }
  }
  std::printf("%ld\n", total);
}
