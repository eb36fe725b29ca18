#include "codegen/lower/lanes.h"

namespace sheer::lower {

using llvm::Value;

Value* anyLane(llvm::IRBuilderBase& builder, Value* mask) {
  if (!mask->getType()->isVectorTy())
    return mask;
  return builder.CreateUnaryIntrinsic(llvm::Intrinsic::vector_reduce_or, mask, {}, "any");
}

Value* allLanes(llvm::IRBuilderBase& builder, Value* mask) {
  if (!mask->getType()->isVectorTy())
    return mask;
  return builder.CreateUnaryIntrinsic(llvm::Intrinsic::vector_reduce_and, mask, {}, "all");
}

Value* firstLaneWhere(llvm::IRBuilderBase& builder, Value* mask, Value* value) {
  const auto* type = llvm::dyn_cast<llvm::FixedVectorType>(value->getType());
  if (!type)
    return value;
  unsigned count = type->getNumElements();
  Value* bits = builder.CreateBitCast(mask, builder.getIntNTy(count), "bits");
  Value* zeros =
      builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, bits, builder.getFalse(), {}, "zeros");
  // With no bit set there are `count` zeros. That is a power of two, which this turns into 0.
  return builder.CreateExtractElement(value, builder.CreateAnd(zeros, count - 1, "first"), "lane");
}

void alignAsLane(llvm::Instruction& instruction) {
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
    return;
  if (llvm::Type* type = llvm::getLoadStoreType(&instruction); type->isVectorTy())
    llvm::setLoadStoreAlignment(&instruction,
                                instruction.getDataLayout().getABITypeAlign(type->getScalarType()));
}

} // namespace sheer::lower
