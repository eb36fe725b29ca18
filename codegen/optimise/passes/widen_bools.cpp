// A `bool` is an `i1`, and takes a byte in memory. But a vector of `i1`s takes a bit for each, so
// LLVM will neither vectorise a loop over bools nor turn it into `memset`. This loads and stores
// the bytes.

#include "codegen/optimise/passes/passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

namespace sheer::passes {

PreservedAnalyses WidenBools::run(llvm::Function& function, FunctionAnalysisManager& /*analyses*/) {
  bool hasChanged = false;
  for (llvm::Instruction& access : llvm::make_early_inc_range(llvm::instructions(function))) {
    llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
    if (!address || !llvm::getLoadStoreType(&access)->isIntegerTy(1))
      continue;
    hasChanged = true;
    llvm::IRBuilder<> builder(&access);
    if (llvm::isa<llvm::StoreInst>(access)) {
      access.setOperand(0, builder.CreateZExt(access.getOperand(0), builder.getInt8Ty(), "byte"));
      continue;
    }
    llvm::LoadInst* byte = builder.CreateLoad(builder.getInt8Ty(), address, "byte");
    byte->setAAMetadata(access.getAAMetadata());
    byte->setMetadata(
        llvm::LLVMContext::MD_range,
        llvm::MDBuilder(function.getContext()).createRange(builder.getInt8(0), builder.getInt8(2)));
    access.replaceAllUsesWith(builder.CreateTrunc(byte, access.getType(), "bit", /*IsNUW=*/true));
    access.eraseFromParent();
  }
  return preservedUnless(hasChanged);
}

} // namespace sheer::passes
