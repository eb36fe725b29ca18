// Operators and conversions. Integers are worked out in 128 bits, and then tested against the range
// of their type.

#include "tests/differential/values.h"

#include <algorithm>
#include <cmath>

namespace sheer::differential {
namespace {

using Bits = unsigned __int128;

Wide wrapped(const Type& type, Bits bits) {
  Wide low = static_cast<Wide>(bits & ((Bits{1} << type.size) - 1));
  return low > type.highest() ? low - (Wide{1} << type.size) : low;
}

Wide fitted(const Type& type, Wide number) {
  if (number < type.lowest() || number > type.highest())
    throw Fault{"does not fit in " + type.name};
  return number;
}

/// No product of two 64-bit numbers is so large that its low 128 bits would fit in a type.
Wide exactly(char op, Wide left, Wide right) {
  if ((op == '/' || op == '%') && right == 0)
    throw Fault{"division by zero"};
  switch (op) {
  case '+': return left + right;
  case '-': return left - right;
  case '*': return static_cast<Wide>(static_cast<Bits>(left) * static_cast<Bits>(right));
  case '/': return left / right;
  case '%': return left % right;
  case '&': return left & right;
  case '|': return left | right;
  default: return left ^ right;
  }
}

Wide onIntegers(const Type& type, std::string_view op, Wide left, Wide right) {
  if (op == "<<" || op == ">>") {
    if (Wide width = type.size; right < 0 || right >= width)
      throw Fault{"shift count " + decimal(right)};
    return op == "<<" ? wrapped(type, static_cast<Bits>(left) << right) : left >> right;
  }
  Wide result = exactly(op[0], left, right);
  return op.size() == 2 ? wrapped(type, result) : fitted(type, result);
}

double onFloats(char op, auto left, auto right) {
  switch (op) {
  case '+': return left + right;
  case '-': return left - right;
  case '*': return left * right;
  case '/': return left / right;
  default: return std::fmod(left, right);
  }
}

bool compare(const Type& type, std::string_view op, const Value& left, const Value& right) {
  bool isEqual = areEqual(type, left, right);
  if (op == "==" || op == "!=")
    return isEqual == (op == "==");
  const Value& lower = op[0] == '<' ? left : right;
  const Value& higher = op[0] == '<' ? right : left;
  return (op.size() == 2 && isEqual) ||
         (type.is(Kind::Float) ? lower.real < higher.real : isLess(lower, higher));
}

Wide truncated(const Type& to, double real, bool isChecked) {
  if (std::isnan(real))
    return isChecked ? fitted(to, to.highest() + 1) : 0;
  auto whole = static_cast<Wide>(std::clamp(real, -1e30, 1e30));
  return isChecked ? fitted(to, whole) : std::clamp(whole, to.lowest(), to.highest());
}

} // namespace

Value calculate(const Type& type, std::string_view op, const Value& left, const Value& right) {
  if (type.is(Kind::Vector)) {
    Value lanes;
    for (size_t lane = 0; lane < type.size; ++lane)
      lanes.parts.push_back(calculate(*type.lane(), op, left.parts[lane], right.parts[lane]));
    return lanes;
  }
  if (op.ends_with('=') || op == "<" || op == ">")
    return Value::of(compare(type, op, left, right));
  if (type.is(Kind::Integer))
    return Value::of(onIntegers(type, op, left.number, right.number));
  if (type.is(Kind::Float))
    return {.real = type.size == 32 ? onFloats(op[0], static_cast<float>(left.real),
                                               static_cast<float>(right.real))
                                    : onFloats(op[0], left.real, right.real)};
  Value joined = left;
  joined.text += right.text;
  joined.parts.insert(joined.parts.end(), right.parts.begin(), right.parts.end());
  return joined;
}

Value convert(const Type& from, const Type& to, const Value& value, bool isChecked) {
  bool isReal = from.is(Kind::Float);
  if (to.is(Kind::Float) && to.size == 32)
    return {.real = isReal ? static_cast<float>(value.real) : static_cast<float>(value.number)};
  if (to.is(Kind::Float))
    return {.real = isReal ? value.real : static_cast<double>(value.number)};
  if (isReal)
    return Value::of(truncated(to, value.real, isChecked));
  return Value::of(isChecked ? fitted(to, value.number) : wrapped(to, value.number));
}

} // namespace sheer::differential
