// LLVM inlines a function that has one caller almost whatever its size. In a whole program most
// functions have one, so it would build a few giant ones, and the later passes take more than
// linear time on those. This runs on each function just before the inliner looks at its callers.

#include "codegen/optimise/passes/passes.h"

namespace sheer::passes {

PreservedAnalyses LimitInlining::run(llvm::Function& function,
                                     FunctionAnalysisManager& /*analyses*/) {
  constexpr unsigned mostInstructions = 300;
  if (!function.hasFnAttribute(llvm::Attribute::AlwaysInline) &&
      function.getInstructionCount() > mostInstructions)
    function.addFnAttr(llvm::Attribute::NoInline);
  // No analysis depends on that attribute.
  return PreservedAnalyses::all();
}

} // namespace sheer::passes
