// Exact conversions between floats and decimal text, by Dragonbox and fast_float.

#include "stdlib/runtime/runtime.h"

#include <dragonbox/dragonbox.h>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

namespace sheer::runtime {
namespace {

/// `digits` times ten to the `exponent`.
struct Decimal {
  uint64_t digits;
  int exponent;
};

Decimal shortest(auto magnitude) {
  auto decimal = jkj::dragonbox::to_decimal(magnitude);
  return {decimal.significand, decimal.exponent};
}

} // namespace

char* writeShortest(char* out, double magnitude, bool isSingle) {
  Decimal decimal = magnitude == 0 ? Decimal{0, 0}
                    : isSingle     ? shortest(static_cast<float>(magnitude))
                                   : shortest(magnitude);
  std::array<char, 20> digits{};
  int count = static_cast<int>(std::to_chars(digits.begin(), digits.end(), decimal.digits).ptr -
                               digits.begin());
  // How many digits stand before the point; it may be negative, or more than there are.
  int point = count + decimal.exponent;

  if (point > 16 || point < -3) {
    *out++ = digits[0];
    if (count > 1)
      *out++ = '.';
    out = std::copy_n(digits.begin() + 1, count - 1, out);
    return out + snprintf(out, sizeof "e+308", "e%+03d", point - 1);
  }
  for (int place = std::min(point - 1, 0); place < std::max(count, point + 1); ++place) {
    if (place == point)
      *out++ = '.';
    *out++ = place >= 0 && place < count ? digits[place] : '0';
  }
  return out;
}

bool sheer_parse_float(const char* data, int64_t length, double* value) {
  // fast_float takes only a minus sign.
  bool hasPlus = length > 1 && data[0] == '+' && data[1] != '-';
  auto [end, error] = fast_float::from_chars(data + (hasPlus ? 1 : 0), data + length, *value);
  return error != std::errc::invalid_argument && end == data + length &&
         end[-1] != ')'; // it would take C's `nan(...)`
}

} // namespace sheer::runtime
