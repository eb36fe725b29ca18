// The operators, and how they are written.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace sheer {

enum class UnaryOp : uint8_t { Negate, Not, Complement, Try };

enum class BinaryOp : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  WrappingAdd,
  WrappingSubtract,
  WrappingMultiply,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  And,
  Or,
  Fallback,
};

/// `+ - * / %`: the operators that floats have too.
inline bool isArithmetic(BinaryOp op) {
  return op <= BinaryOp::Remainder;
}
/// Arithmetic, and the operators that only integers have.
inline bool isNumeric(BinaryOp op) {
  return op <= BinaryOp::ShiftRight;
}
inline bool isShift(BinaryOp op) {
  return op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight;
}
inline bool isComparison(BinaryOp op) {
  return op >= BinaryOp::Equal && op <= BinaryOp::GreaterOrEqual;
}
inline bool isEquality(BinaryOp op) {
  return op == BinaryOp::Equal || op == BinaryOp::NotEqual;
}

llvm::StringRef spelling(UnaryOp op);
llvm::StringRef spelling(BinaryOp op);
/// The operator that is written `text`, which the grammar has already accepted as one.
UnaryOp unaryOperator(llvm::StringRef text);
BinaryOp binaryOperator(llvm::StringRef text);

} // namespace sheer
