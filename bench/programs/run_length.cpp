#include <cstdio>
#include <string>
#include <string_view>

namespace {

std::string encode(std::string_view text) {
  std::string packed;
  for (size_t start = 0; start < text.size();) {
    size_t end = start + 1;
    while (end < text.size() && text[end] == text[start])
      ++end;
    packed += std::to_string(end - start);
    packed += text[start];
    start = end;
  }
  return packed;
}

std::string decode(std::string_view packed) {
  std::string text;
  long count = 0;
  for (char c : packed) {
    if (c >= '0' && c <= '9') {
      count = count * 10 + c - '0';
    } else {
      for (long i = 0; i < count; ++i)
        text += c;
      count = 0;
    }
  }
  return text;
}

} // namespace

int main() {
  long state = 1;
  char letter = 'a';
  size_t total = 0;
  for (long round = 0; round < 200; ++round) {
    std::string text;
    for (long i = 0; i < 100'000; ++i) {
      state = state * 48271 % 2147483647;
      if (state % 4 == 0)
        letter = static_cast<char>('a' + state / 4 % 26);
      text += letter;
    }
    std::string packed = encode(text);
    if (decode(packed) == text)
      total += packed.size();
  }
  std::printf("%zu\n", total);
}
