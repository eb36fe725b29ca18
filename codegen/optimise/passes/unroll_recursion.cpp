// LLVM never inlines a function into itself. For a short recursive function that pays as unrolling
// pays for a loop: there are fewer calls, the base case is tested without one, and
// `merge-pure-calls` may find that two branches make the same call.

#include "codegen/optimise/passes/passes.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace sheer::passes {
namespace {

/// In instructions, afterwards.
constexpr unsigned longestUnrolled = 200;

} // namespace

llvm::SmallVector<llvm::CallInst*> recursiveCalls(llvm::Function& function) {
  llvm::SmallVector<llvm::CallInst*> calls;
  for (llvm::BasicBlock& block : function)
    for (llvm::Instruction& instruction : block)
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->getCalledFunction() == &function)
        calls.push_back(call);
  return calls;
}

void inlineAtRecursiveCalls(llvm::Function& function, llvm::Function& body) {
  for (llvm::CallInst* call : recursiveCalls(function)) {
    call->setCalledFunction(&body);
    llvm::InlineFunctionInfo unused;
    if (!llvm::InlineFunction(*call, unused).isSuccess())
      call->setCalledFunction(&function);
  }
  body.eraseFromParent();
}

PreservedAnalyses UnrollRecursion::run(llvm::Function& function,
                                       FunctionAnalysisManager& /*analyses*/) {
  llvm::SmallVector<llvm::CallInst*> calls = recursiveCalls(function);
  if (calls.empty() || (calls.size() + 1) * function.getInstructionCount() > longestUnrolled)
    return PreservedAnalyses::all();

  // Each call is to get the body as it is now, not as the earlier calls have made it.
  llvm::ValueToValueMapTy unused;
  inlineAtRecursiveCalls(function, *llvm::CloneFunction(&function, unused));
  return PreservedAnalyses::none();
}

} // namespace sheer::passes
