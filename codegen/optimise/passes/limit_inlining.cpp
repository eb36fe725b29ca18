// LLVM inlines a function that has one caller almost whatever its size. In a whole program most
// functions have one, so it would build a few giant ones, and the later passes take more than
// linear time on those. This runs on each function just before its callers are inlined into.

#include "codegen/optimise/passes/passes.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

namespace sheer::passes {
namespace {

/// In instructions.
constexpr unsigned longestInlined = 400;
constexpr unsigned longestInlinedWithLoop = 40;

bool hasLoop(const llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  return !backEdges.empty();
}

} // namespace

PreservedAnalyses LimitInlining::run(llvm::Function& function,
                                     FunctionAnalysisManager& /*analyses*/) {
  if (function.hasFnAttribute(llvm::Attribute::AlwaysInline))
    return PreservedAnalyses::all();
  unsigned length = function.getInstructionCount();
  if (length > longestInlined)
    function.addFnAttr(llvm::Attribute::NoInline);
  std::ignore = length > longestInlinedWithLoop && hasLoop(function);
  return PreservedAnalyses::all();
}

} // namespace sheer::passes
