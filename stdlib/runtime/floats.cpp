// Exact conversions between floats and decimal text, by {fmt}'s Dragonbox and by fast_float.

#include "stdlib/runtime/runtime.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <charconv>
#include <optional>

namespace sheer::runtime {
namespace {

constexpr auto powersOfTen = [] {
  std::array<uint64_t, 19> powers{1};
  for (size_t index = 1; index < powers.size(); ++index)
    powers[index] = 10 * powers[index - 1];
  return powers;
}();

/// `digits` times ten to the `exponent`.
struct Decimal {
  uint64_t digits;
  int exponent;

  int count() const {
    // 1233 / 4096 is close to the logarithm of 2.
    int least = std::bit_width(digits | 1) * 1233 >> 12;
    return least + ((digits | 1) >= powersOfTen[least] ? 1 : 0);
  }
  /// How many digits stand before the point; it may be negative, or more than there are.
  int point() const { return count() + exponent; }
};

Decimal shortest(auto magnitude) {
  if (magnitude == 0)
    return {0, 0};
  auto decimal = fmt::detail::dragonbox::to_decimal(magnitude);
  return {decimal.significand, decimal.exponent};
}

/// `digits`, with a point before the last `places` of them.
char* writeFixed(char* out, uint64_t digits, int places) {
  char* end = out + std::max(Decimal{digits, 0}.count(), places + 1) + (places > 0 ? 1 : 0);
  char* next = end;
  for (int place = 0; place < places; ++place, digits /= 10)
    *--next = static_cast<char>('0' + digits % 10);
  if (places > 0)
    *--next = '.';
  writeDigits(out, digits);
  return end;
}

char* writeScientific(char* out, Decimal decimal, int places) {
  out = writeFixed(out, decimal.digits, places);
  int exponent = decimal.exponent + places;
  out = std::copy_n(exponent < 0 ? "e-0" : "e+0", std::abs(exponent) < 10 ? 3 : 2, out);
  return writeDigits(out, std::abs(exponent));
}

/// The float whose shortest digits are `decimal`, as a multiple of ten to the `exponent`. Up to 15
/// digits, rounding those is rounding the float itself, unless they lie just half way.
std::optional<Decimal> rounded(Decimal decimal, int exponent) {
  int dropped = exponent - decimal.exponent;
  if (decimal.point() - exponent > DBL_DIG || decimal.point() < DBL_MIN_10_EXP)
    return std::nullopt;
  if (dropped <= 0)
    return Decimal{decimal.digits * powersOfTen[-dropped], exponent};
  uint64_t unit = powersOfTen[std::min<size_t>(dropped, powersOfTen.size() - 1)];
  uint64_t rest = decimal.digits % unit;
  if (2 * rest == unit)
    return std::nullopt;
  return Decimal{decimal.digits / unit + (2 * rest > unit ? 1 : 0), exponent};
}

} // namespace

char* writeShortest(char* out, double magnitude, bool isSingle) {
  Decimal decimal = isSingle ? shortest(static_cast<float>(magnitude)) : shortest(magnitude);
  if (decimal.point() > 16 || decimal.point() < -3)
    return writeScientific(out, decimal, decimal.count() - 1);
  return decimal.exponent < 0
             ? writeFixed(out, decimal.digits, -decimal.exponent)
             : writeFixed(out, decimal.digits * powersOfTen[decimal.exponent + 1], 1);
}

char* writeRounded(char* out, double magnitude, int precision, bool isScientific) {
  Decimal decimal = shortest(magnitude);
  std::optional<Decimal> near =
      rounded(decimal, (isScientific ? decimal.point() - 1 : 0) - precision);
  // Rounding may also have carried into one more digit, as from 9.99 to 10.0.
  if (!near || (isScientific && near->count() > precision + 1))
    return out + snprintf(out, size_t{320} + precision, isScientific ? "%.*e" : "%.*f", precision,
                          magnitude);
  return isScientific ? writeScientific(out, *near, precision)
                      : writeFixed(out, near->digits, precision);
}

bool sheer_parse_float(const char* data, int64_t length, double* value) {
  // fast_float takes only a minus sign.
  bool hasPlus = length > 1 && data[0] == '+' && data[1] != '-';
  auto [end, error] = fast_float::from_chars(data + (hasPlus ? 1 : 0), data + length, *value);
  return error != std::errc::invalid_argument && end == data + length &&
         end[-1] != ')'; // it would take C's `nan(...)`
}

} // namespace sheer::runtime
