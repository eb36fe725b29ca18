// LLVM turns a function's last call of itself into a jump. On its own, that would make endless
// recursion an endless loop, where at -O0 it is a stack overflow. So this also counts the jumps,
// and traps at a depth that no stack could hold.

#include "codegen/optimise/passes/passes.h"
#include "stdlib/runtime/runtime.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Scalar/TailRecursionElimination.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace sheer::passes {
namespace {

/// A call takes at least 8 bytes of stack.
constexpr uint64_t deepest = runtime::stackBytes / 8;

void countTurns(llvm::BasicBlock& head) {
  llvm::IRBuilder<> builder(&head, head.getFirstNonPHIIt());
  llvm::PHINode* depth = builder.CreatePHI(builder.getInt64Ty(), 2, "depth");
  llvm::Value* deeper = builder.CreateNUWAdd(depth, builder.getInt64(1), "deeper");
  for (llvm::BasicBlock* from : llvm::predecessors(&head))
    depth->addIncoming(from->isEntryBlock() ? builder.getInt64(0) : deeper, from);

  llvm::Value* isTooDeep = builder.CreateICmpEQ(deeper, builder.getInt64(deepest), "is.too.deep");
  builder.SetInsertPoint(
      llvm::SplitBlockAndInsertIfThen(isTooDeep, builder.GetInsertPoint(), /*Unreachable=*/true));
  auto* type = llvm::FunctionType::get(
      builder.getVoidTy(), {builder.getInt32Ty(), builder.getPtrTy()}, /*isVarArg=*/true);
  llvm::CallInst* trap =
      builder.CreateCall(head.getModule()->getOrInsertFunction("sheer_trap", type),
                         {builder.getInt32(runtime::noSite),
                          builder.CreateGlobalString(runtime::stackOverflow, "message")});
  trap->setDoesNotReturn();
  trap->setDoesNotThrow();
}

} // namespace

PreservedAnalyses LoopTailRecursion::run(llvm::Function& function,
                                         FunctionAnalysisManager& analyses) {
  if (recursiveCalls(function).empty())
    return PreservedAnalyses::all();
  llvm::BasicBlock& start = function.getEntryBlock();
  // Lowering forbids tail calls, and the ban has to hold again for the back end.
  llvm::Attribute ban = function.getFnAttribute("disable-tail-calls");
  function.removeFnAttr("disable-tail-calls");
  llvm::TailCallElimPass().run(function, analyses);
  if (ban.isValid())
    function.addFnAttr(ban);
  if (!start.isEntryBlock())
    countTurns(start);
  return PreservedAnalyses::none();
}

} // namespace sheer::passes
