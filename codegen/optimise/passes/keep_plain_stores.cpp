// The x86 back end turns `a[i] = max(a[i], x)` on vectors into a masked store, of just the lanes
// that change. Without AVX-512, that is many times slower than a plain store on AMD's processors.
// The back end leaves a volatile store as it is, and nothing else that runs later minds one.

#include "codegen/optimise/passes/passes.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace sheer::passes {
namespace {

/// AVX has masked stores for lanes of 4 bytes or more. Those for single bytes came with AVX-512.
bool hasSlowMaskedStores(const llvm::TargetTransformInfo& target, llvm::LLVMContext& context) {
  auto canMask = [&](unsigned laneBits) {
    auto* vector = llvm::FixedVectorType::get(llvm::Type::getIntNTy(context, laneBits), 8);
    return target.isLegalMaskedStore(vector, llvm::Align(1), /*AddressSpace=*/0);
  };
  return canMask(32) && !canMask(8);
}

bool choosesLanes(const llvm::Value* value) {
  if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(value))
    return choosesLanes(shuffle->getOperand(0));
  return value->getType()->isVectorTy() &&
         llvm::isa<llvm::SelectInst, llvm::MinMaxIntrinsic>(value);
}

} // namespace

PreservedAnalyses KeepPlainStores::run(llvm::Function& function,
                                       FunctionAnalysisManager& analyses) {
  if (!hasSlowMaskedStores(analyses.getResult<llvm::TargetIRAnalysis>(function),
                           function.getContext()))
    return PreservedAnalyses::all();
  bool hasChanged = false;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
        store && choosesLanes(store->getValueOperand())) {
      store->setVolatile(true);
      hasChanged = true;
    }
  return preservedUnless(hasChanged);
}

} // namespace sheer::passes
