#include "frontend/check/folding.h"

#include <compare>

namespace sheer {

using llvm::APFloat;
using llvm::APSInt;
using typed::Constant;

namespace {

/// Wide enough for any sum or product of two of our integers, signed or not.
constexpr unsigned exactBits = 130;

APSInt exact(const APSInt& value) {
  return APSInt(value.extend(exactBits), /*isUnsigned=*/false);
}

/// The low bits of `value`, unless they lose something and `isChecked`.
Folded narrow(const APSInt& value, unsigned bits, bool isUnsigned, bool isChecked) {
  APSInt result(value.trunc(bits), isUnsigned);
  return isChecked && !APSInt::isSameValue(result, value) ? Folded() : Constant{result};
}

Constant boolean(bool value) {
  return {APSInt(llvm::APInt(1, value))};
}

Constant compared(BinaryOp op, std::partial_ordering order) {
  switch (op) {
  case BinaryOp::Equal: return boolean(std::is_eq(order));
  case BinaryOp::NotEqual: return boolean(!std::is_eq(order));
  case BinaryOp::Less: return boolean(std::is_lt(order));
  case BinaryOp::LessOrEqual: return boolean(std::is_lteq(order));
  case BinaryOp::Greater: return boolean(std::is_gt(order));
  default: return boolean(std::is_gteq(order));
  }
}

Folded foldIntegers(BinaryOp op, const APSInt& left, const APSInt& right) {
  APSInt a = exact(left);
  APSInt b = exact(right);
  auto checked = [&](const APSInt& result) {
    return narrow(result, left.getBitWidth(), left.isUnsigned(), /*isChecked=*/true);
  };
  if (isShift(op) && (b < 0 || b >= left.getBitWidth()))
    return std::nullopt;
  switch (op) {
  case BinaryOp::Add: return checked(a + b);
  case BinaryOp::Subtract: return checked(a - b);
  case BinaryOp::Multiply: return checked(a * b);
  case BinaryOp::Divide: return b == 0 ? Folded() : checked(a / b);
  case BinaryOp::Remainder: return b == 0 ? Folded() : checked(a % b);
  case BinaryOp::WrappingAdd: return Constant{left + right};
  case BinaryOp::WrappingSubtract: return Constant{left - right};
  case BinaryOp::WrappingMultiply: return Constant{left * right};
  case BinaryOp::And:
  case BinaryOp::BitAnd: return Constant{left & right};
  case BinaryOp::Or:
  case BinaryOp::BitOr: return Constant{left | right};
  case BinaryOp::BitXor: return Constant{left ^ right};
  case BinaryOp::ShiftLeft: return Constant{left << b.getZExtValue()};
  case BinaryOp::ShiftRight: return Constant{left >> b.getZExtValue()};
  default: return compared(op, APSInt::compareValues(a, b) <=> 0);
  }
}

Constant foldFloats(BinaryOp op, APFloat left, const APFloat& right) {
  switch (op) {
  case BinaryOp::Add: return {left + right};
  case BinaryOp::Subtract: return {left - right};
  case BinaryOp::Multiply: return {left * right};
  case BinaryOp::Divide: return {left / right};
  case BinaryOp::Remainder: left.mod(right); return {left};
  default: return compared(op, left.convertToDouble() <=> right.convertToDouble());
  }
}

Folded convertInteger(const APSInt& value, const Type& target, bool isChecked) {
  if (target.isFloat()) {
    APFloat result(semanticsOf(target));
    result.convertFromAPInt(value, value.isSigned(), APFloat::rmNearestTiesToEven);
    return Constant{result};
  }
  APSInt wide = exact(value);
  if (target.is(TypeKind::Char) && (wide > 0x10FFFF || (wide >= 0xD800 && wide <= 0xDFFF)))
    return std::nullopt;
  return narrow(wide, target.number, !target.isSigned, isChecked);
}

Folded convertFloat(APFloat value, const Type& target, bool isChecked) {
  bool ignored = false;
  if (target.isFloat()) {
    value.convert(semanticsOf(target), APFloat::rmNearestTiesToEven, &ignored);
    return Constant{value};
  }
  // APFloat saturates, and gives 0 for NaN, just as `as` does.
  APSInt result(target.number, !target.isSigned);
  bool fits =
      value.convertToInteger(result, APFloat::rmTowardZero, &ignored) != APFloat::opInvalidOp;
  return fits || !isChecked ? Constant{result} : Folded();
}

} // namespace

const llvm::fltSemantics& semanticsOf(const Type& type) {
  return type.number == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

Folded foldUnary(UnaryOp op, const Constant& operand) {
  if (const auto* number = std::get_if<APFloat>(&operand.value))
    return Constant{-*number};
  const auto& integer = std::get<APSInt>(operand.value);
  if (op != UnaryOp::Negate)
    return Constant{~integer};
  return narrow(-exact(integer), integer.getBitWidth(), integer.isUnsigned(), /*isChecked=*/true);
}

Folded foldBinary(BinaryOp op, const Constant& left, const Constant& right) {
  if (const auto* integer = std::get_if<APSInt>(&left.value))
    return foldIntegers(op, *integer, std::get<APSInt>(right.value));
  if (const auto* number = std::get_if<APFloat>(&left.value))
    return foldFloats(op, *number, std::get<APFloat>(right.value));
  const auto& first = std::get<std::string>(left.value);
  const auto& second = std::get<std::string>(right.value);
  return op == BinaryOp::Add ? Constant{first + second} : compared(op, first <=> second);
}

Folded foldConversion(const Constant& value, const Type& target, bool isChecked) {
  if (const auto* integer = std::get_if<APSInt>(&value.value))
    return convertInteger(*integer, target, isChecked);
  return convertFloat(std::get<APFloat>(value.value), target, isChecked);
}

} // namespace sheer
