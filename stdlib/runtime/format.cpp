// Numbers as text, padding and quoting: all that `printf` cannot do exactly as Sheer specifies.

#include "stdlib/runtime/runtime.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string_view>
#include <utility>

namespace sheer::runtime {
namespace {

constexpr FormatSpec plain{.precision = -1};

void write(Text* sink, std::string_view text) {
  sheer_write(sink, text.data(), static_cast<int64_t>(text.size()));
}

void repeat(Text* sink, int32_t character, int64_t count) {
  for (; count > 0; --count)
    sheer_write_char(sink, character);
}

/// `width` is that of `sign` and `body` together, in characters.
void writeAligned(Text* sink, std::string_view sign, std::string_view body, int64_t width,
                  const FormatSpec& spec, char defaultAlign) {
  int64_t missing = std::max<int64_t>(spec.width - width, 0);
  int32_t fill = spec.fill != 0 ? spec.fill : spec.padsWithZeros != 0 ? '0' : ' ';
  int32_t align = spec.align != 0 ? spec.align : defaultAlign;
  int64_t before = align == '>' ? missing : align == '^' ? missing / 2 : 0;
  bool padsAfterSign = spec.padsWithZeros != 0 && spec.align == 0;
  repeat(sink, fill, padsAfterSign ? 0 : before);
  write(sink, sign);
  repeat(sink, fill, padsAfterSign ? before : 0);
  write(sink, body);
  repeat(sink, fill, missing - before);
}

void writeNumber(Text* sink, bool isNegative, std::string_view digits, const FormatSpec& spec) {
  std::string_view sign = isNegative ? "-" : spec.showsPlus != 0 ? "+" : "";
  writeAligned(sink, sign, digits, static_cast<int64_t>(sign.size() + digits.size()), spec, '>');
}

/// The letter after the backslash that stands for `character`, or zero.
char escapeLetter(uint32_t character, int32_t quote) {
  switch (character) {
  case '\n': return 'n';
  case '\t': return 't';
  case '\r': return 'r';
  case '\0': return '0';
  case '\\': return '\\';
  default: return std::cmp_equal(character, quote) ? static_cast<char>(quote) : '\0';
  }
}

} // namespace

void sheer_write_integer(Text* sink, uint64_t bits, int32_t isSigned, const FormatSpec* spec) {
  const FormatSpec& format = spec ? *spec : plain;
  bool isNegative = isSigned != 0 && static_cast<int64_t>(bits) < 0;
  int base = format.style == 0 ? 10 : format.style == 'b' ? 2 : format.style == 'o' ? 8 : 16;
  std::array<char, 64> digits;
  char* end = std::to_chars(digits.begin(), digits.end(), isNegative ? -bits : bits, base).ptr;
  if (format.style == 'X')
    std::transform(digits.begin(), end, digits.begin(), toupper);
  writeNumber(sink, isNegative, {digits.begin(), end}, format);
}

void sheer_write_float(Text* sink, double value, int32_t bits, const FormatSpec* spec) {
  const FormatSpec& format = spec ? *spec : plain;
  if (std::isnan(value))
    return writeNumber(sink, false, "nan", format);
  if (std::isinf(value))
    return writeNumber(sink, value < 0, "inf", format);

  // The largest float has 309 digits before its point.
  int precision = format.precision < 0 ? 6 : format.precision;
  size_t room = size_t{320} + precision;
  char* digits = static_cast<char*>(__builtin_alloca(room));
  double magnitude = std::fabs(value);
  char* end = format.style == 'e' ? digits + snprintf(digits, room, "%.*e", precision, magnitude)
              : format.precision >= 0
                  ? digits + snprintf(digits, room, "%.*f", precision, magnitude)
                  : writeShortest(digits, magnitude, bits == 32);
  writeNumber(sink, std::signbit(value), {digits, end}, format);
}

void sheer_write_padded(Text* sink, const Text* text, const FormatSpec* spec) {
  int64_t bytes = 0;
  int64_t characters = 0;
  for (; bytes < text->length && characters != spec->precision; ++characters)
    bytes += static_cast<int64_t>(sheer_decode(text->data + bytes, text->length - bytes) >> 32);
  writeAligned(sink, "", {text->data, static_cast<size_t>(bytes)}, characters, *spec, '<');
}

void sheer_write_quoted(Text* sink, const Text* text, int32_t quote) {
  sheer_write_char(sink, quote);
  for (int64_t offset = 0; offset < text->length;) {
    uint64_t decoded = sheer_decode(text->data + offset, text->length - offset);
    auto character = static_cast<uint32_t>(decoded);
    auto size = static_cast<int64_t>(decoded >> 32);
    std::array<char, sizeof "\\xFF"> escape{'\\', escapeLetter(character, quote)};
    // Control characters, and bytes that are not UTF-8.
    if (escape[1] == 0 && size == 1 && (character < ' ' || character > '~'))
      snprintf(escape.data(), escape.size(), "\\x%02X", static_cast<uint8_t>(text->data[offset]));
    if (escape[1] != 0)
      write(sink, escape.data());
    else
      sheer_write_char(sink, character);
    offset += size;
  }
  sheer_write_char(sink, quote);
}

} // namespace sheer::runtime
