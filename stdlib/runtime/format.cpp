// Numbers as text, padding and quoting: all that `printf` cannot do exactly as Sheer specifies.

#include "stdlib/runtime/fast_paths.h"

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
constexpr int mostDigits = 20;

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
  std::string_view sign(isNegative ? "-" : "+", isNegative || spec.showsPlus != 0 ? 1 : 0);
  auto width = static_cast<int64_t>(sign.size() + digits.size());
  if (sign.empty() && width >= spec.width)
    write(sink, digits);
  else
    writeAligned(sink, sign, digits, width, spec, '>');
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

[[gnu::flatten]] char* writeDigits(char* out, uint64_t number) {
  return std::to_chars(out, out + mostDigits, number).ptr;
}

void sheer_write_integer(Text* sink, uint64_t bits, int32_t isSigned, const FormatSpec* spec) {
  bool isNegative = isSigned != 0 && static_cast<int64_t>(bits) < 0;
  if (char* place = spec || isNegative ? nullptr : placeFor(sink, mostDigits))
    return advance(sink, writeDigits(place, bits) - place);
  const FormatSpec& format = spec ? *spec : plain;
  uint64_t magnitude = isNegative ? -bits : bits;
  int base = format.style == 'b' ? 2 : format.style == 'o' ? 8 : 16;
  std::array<char, 64> digits;
  char* end = format.style == 0 ? writeDigits(digits.begin(), magnitude)
                                : std::to_chars(digits.begin(), digits.end(), magnitude, base).ptr;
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
  char* digits = static_cast<char*>(__builtin_alloca(size_t{320} + precision));
  double magnitude = std::fabs(value);
  char* end = format.style == 'e' || format.precision >= 0
                  ? writeRounded(digits, magnitude, precision, format.style == 'e')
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
