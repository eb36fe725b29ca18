// The operators on numbers, with their checks. LLVM's instructions take vectors as well, so the
// same code serves for those: it is given the type of a lane, and makes constants like its
// operands.

#include "codegen/lower/checks.h"

#include <llvm/IR/PatternMatch.h>

namespace sheer::lower {
namespace {

using llvm::ConstantInt;
using llvm::Instruction;

Instruction::BinaryOps opcodeOf(BinaryOp op, const Type& type) {
  bool isFloat = type.isFloat();
  switch (op) {
  case BinaryOp::Add:
  case BinaryOp::WrappingAdd: return isFloat ? Instruction::FAdd : Instruction::Add;
  case BinaryOp::Subtract:
  case BinaryOp::WrappingSubtract: return isFloat ? Instruction::FSub : Instruction::Sub;
  case BinaryOp::Multiply:
  case BinaryOp::WrappingMultiply: return isFloat ? Instruction::FMul : Instruction::Mul;
  case BinaryOp::Divide:
    return isFloat ? Instruction::FDiv : type.isSigned ? Instruction::SDiv : Instruction::UDiv;
  case BinaryOp::Remainder:
    return isFloat ? Instruction::FRem : type.isSigned ? Instruction::SRem : Instruction::URem;
  case BinaryOp::BitAnd: return Instruction::And;
  case BinaryOp::BitOr: return Instruction::Or;
  case BinaryOp::BitXor: return Instruction::Xor;
  case BinaryOp::ShiftLeft: return Instruction::Shl;
  default: return type.isSigned ? Instruction::AShr : Instruction::LShr;
  }
}

/// `div` for `sdiv`, `udiv` and `fdiv` alike.
llvm::StringRef nameOf(BinaryOp op, const Type& type) {
  llvm::StringRef name = Instruction::getOpcodeName(opcodeOf(op, type));
  return name.take_back(3);
}

Value* emitPlain(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right) {
  right = isShift(op) ? emitter.CreateZExtOrTrunc(right, left->getType(), "count") : right;
  return emitter.CreateBinOp(opcodeOf(op, *type), left, right, nameOf(op, *type));
}

std::string overflowMessage(BinaryOp op, const Type* type) {
  return "integer overflow: the result of `" + spelling(op).str() + "` does not fit in " +
         type->name;
}

Value* emitWithOverflow(Emitter& check, BinaryOp op, const Type* type, Values given) {
  using namespace llvm::Intrinsic;
  ID intrinsic = op == BinaryOp::Add ? (type->isSigned ? sadd_with_overflow : uadd_with_overflow)
                 : op == BinaryOp::Subtract
                     ? (type->isSigned ? ssub_with_overflow : usub_with_overflow)
                     : (type->isSigned ? smul_with_overflow : umul_with_overflow);
  Value* both = check.CreateBinaryIntrinsic(intrinsic, given[0], given[1], {}, "checked");
  trapIf(check, check.CreateExtractValue(both, 1, "overflows"), given[2],
         overflowMessage(op, type));
  return check.CreateExtractValue(both, 0, nameOf(op, *type));
}

Value* emitDivision(Emitter& check, BinaryOp op, const Type* type, Values given) {
  Value* divisor = given[1];
  trapIf(check, check.CreateIsNull(divisor, "is.zero"), given[2], "division by zero");
  if (type->isSigned) {
    Value* isMinusOne = check.CreateICmpEQ(
        divisor, llvm::Constant::getAllOnesValue(divisor->getType()), "is.minus.one");
    if (op == BinaryOp::Divide) {
      Value* isLowest = check.CreateICmpEQ(
          given[0],
          ConstantInt::get(divisor->getType(), llvm::APInt::getSignedMinValue(type->number)),
          "is.lowest");
      trapIf(check, check.CreateAnd(isLowest, isMinusOne), given[2], overflowMessage(op, type));
    } else {
      // `int.MIN % -1` is 0, like anything % 1, but the processor would fault on it.
      divisor = check.CreateSelect(isMinusOne, ConstantInt::get(divisor->getType(), 1), divisor,
                                   "divisor");
    }
  }
  return emitPlain(check, op, type, given[0], divisor);
}

Value* emitShift(Emitter& check, BinaryOp op, const Type* type, const Type* countType,
                 Values given) {
  Value* count = widen(check, countType, given[1]);
  trapIf(check,
         check.CreateICmpUGE(count, ConstantInt::get(count->getType(), type->number), "is.outside"),
         given[2],
         "shift count " + printfCode(countType).str() + " is out of range for " + type->name,
         count);
  return emitPlain(check, op, type, given[0], count);
}

bool canTrap(BinaryOp op, const Type* type, Value* right) {
  // This finds a constant, or a vector with one constant in every lane.
  const llvm::APInt* known = nullptr;
  llvm::PatternMatch::match(right, llvm::PatternMatch::m_APInt(known));
  if (isShift(op))
    return !known || known->uge(type->number);
  if (op == BinaryOp::Divide || op == BinaryOp::Remainder)
    return !known || known->isZero() || known->isAllOnes();
  return isArithmetic(op);
}

} // namespace

Value* emitArithmetic(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right,
                      const Type* rightType, LazySite site) {
  const Type* lane = type->lane();
  if (lane->isFloat() || !emitter.unit.options.isChecked || !canTrap(op, lane, right))
    return emitPlain(emitter, op, lane, left, right);
  std::string suffix = sizedName(*type) + (rightType == type ? "" : "." + sizedName(*rightType));
  return emitter.callHelper(
      checkHelper(nameOf(op, *lane) + "." + suffix, left->getType(), {"left", "right"}),
      {left, right, site()},
      [&](Emitter& check, Values given) {
        return isShift(op)             ? emitShift(check, op, lane, rightType->lane(), given)
               : op < BinaryOp::Divide ? emitWithOverflow(check, op, lane, given)
                                       : emitDivision(check, op, lane, given);
      },
      nameOf(op, *lane));
}

} // namespace sheer::lower
