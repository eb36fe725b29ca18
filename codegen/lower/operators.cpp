// Operators, conversions and intrinsics.

#include "codegen/lower/comparisons.h"
#include "codegen/lower/function_lowering.h"
#include "codegen/lower/writing.h"
#include "stdlib/runtime/runtime.h"

namespace sheer::lower {

using typed::Intrinsic;

Value* FunctionLowering::lower(const typed::Unary& unary, Target target) {
  const Type* type = target.expr.type;
  Value* value = scalar(*unary.operand);
  if (unary.op != UnaryOp::Negate)
    return CreateNot(value, "not");
  if (type->lane()->isFloat())
    return CreateFNeg(value, "neg");
  return applyOperator(BinaryOp::Subtract, target.expr.span, type,
                       llvm::Constant::getNullValue(value->getType()), *unary.operand, value);
}

Value* FunctionLowering::lower(const typed::Binary& binary, Target target) {
  const Type* type = binary.left->type;
  if (binary.op == BinaryOp::And || binary.op == BinaryOp::Or)
    return lowerShortCircuit(binary);
  if (binary.op == BinaryOp::Add && type->is(TypeKind::Str)) {
    // Appending to the left string, which is moved here if it can be, makes `s = s + x` cheap.
    emit(*binary.left, target.destination);
    size_t depth = cleanups_.size();
    dropLater(type, target.destination);
    Value* right = operand(*binary.right);
    cleanups_.erase(cleanups_.begin() + static_cast<ptrdiff_t>(depth));
    Writer(*this, target.destination, type).value(binary.right->type, right, /*isQuoted=*/false);
    return nullptr;
  }
  Value* left = operand(*binary.left);
  Value* right = operand(*binary.right);
  // LLVM compares lane by lane with the instructions that compare scalars.
  if (isComparison(binary.op))
    return emitComparison(*this, binary.op, target.expr.type->isMask() ? type->lane() : type, left,
                          right);
  return applyOperator(binary.op, binary.opSpan, type, left, *binary.right, right);
}

Value* FunctionLowering::lowerShortCircuit(const typed::Binary& binary) {
  bool isAnd = binary.op == BinaryOp::And;
  llvm::StringRef name = isAnd ? "and" : "or";
  BasicBlock* rightBlock = makeBlock(name + ".right");
  BasicBlock* end = makeBlock(name + ".end");
  Value* left = scalar(*binary.left);
  // Each value comes from the block in which its operand ended, not the one in which it began.
  BasicBlock* leftEnd = GetInsertBlock();
  CreateCondBr(left, isAnd ? rightBlock : end, isAnd ? end : rightBlock);
  start(rightBlock);
  Value* right = scalar(*binary.right);
  BasicBlock* rightEnd = GetInsertBlock();
  CreateBr(end);
  start(end);
  llvm::PHINode* result = CreatePHI(layout.i1, 2, name);
  result->addIncoming(getInt1(!isAnd), leftEnd);
  result->addIncoming(right, rightEnd);
  return result;
}

Value* FunctionLowering::applyOperator(BinaryOp op, Span opSpan, const Type* type, Value* left,
                                       const Expr& rightExpr, Value* right) {
  if (!type->is(TypeKind::Pointer))
    return emitArithmetic(*this, op, type, left, right, rightExpr.type,
                          [&] { return site(opSpan); });
  Value* steps = widen(*this, rightExpr.type, right);
  return CreateGEP(layout.of(type->element()), left, op == BinaryOp::Add ? steps : CreateNeg(steps),
                   "moved");
}

Value* FunctionLowering::lower(const typed::Convert& convert, Target target) {
  Value* value = scalar(*convert.value);
  if (!convert.isChecked)
    return emitCast(*this, convert.value->type->lane(), target.expr.type->lane(), value);
  return emitConversion(*this, convert.value->type, target.expr.type, value,
                        [&] { return site(target.expr.span); });
}

Value* FunctionLowering::lower(const Intrinsic& intrinsic, Target target) {
  const Type* type = intrinsic.operands.front()->type;
  Span span = target.expr.span;
  if (intrinsic.kind == Intrinsic::Kind::SizeOf)
    return getInt64(layout.size(type));
  if (const auto* place = intrinsic.operands.front()->as<typed::Access>();
      intrinsic.kind == Intrinsic::Kind::AddressOf)
    return lookUp(*place, prepare(*place)).address;
  Value* value = operand(*intrinsic.operands.front());

  switch (intrinsic.kind) {
  case Intrinsic::Kind::Length: return length(type, value);
  case Intrinsic::Kind::Tag: return tag(type, value);
  case Intrinsic::Kind::Elements: return elements(type, value);
  case Intrinsic::Kind::Hash: return emitHash(*this, type, value);
  case Intrinsic::Kind::Reinterpret: return CreateBitCast(value, layout.of(target.expr.type));
  case Intrinsic::Kind::CountOnes: return CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, value);
  case Intrinsic::Kind::LeadingZeros:
    return CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, value, getFalse());
  case Intrinsic::Kind::TrailingZeros:
    return CreateBinaryIntrinsic(llvm::Intrinsic::cttz, value, getFalse());
  case Intrinsic::Kind::Rotate:
    return CreateIntrinsic(value->getType(), llvm::Intrinsic::fshl,
                           {value, value, scalar(*intrinsic.operands.back())});
  case Intrinsic::Kind::Take:
    if (type->isScalar())
      return value;
    copyBytes(type, target.destination, value);
    break;
  case Intrinsic::Kind::Assert:
    if (intrinsic.operands.size() == 1)
      checkThat(*this, "assert", value, "assertion failed", site(span));
    else
      checkWithDetail(*this, "assert.message", value,
                      "assertion failed: ", operand(*intrinsic.operands.back()), site(span));
    break;
  case Intrinsic::Kind::Panic:
    callNoReturn("sheer_panic", {site(span), unit.data.cString(""), value});
    break;
  case Intrinsic::Kind::Fail:
    // An `Err` is for the program's user, who has no use for a position.
    callNoReturn(
        "sheer_fail",
        {intrinsic.operands.front()->text() ? site(span) : getInt32(runtime::noSite), value});
    break;
  default: callNoReturn("sheer_exit", checkedStatus(*this, value, site(span)));
  }
  return nullptr;
}

} // namespace sheer::lower
