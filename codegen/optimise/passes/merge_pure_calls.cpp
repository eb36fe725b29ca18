// A function that writes no memory gives the same result for the same arguments. LLVM will not use
// that if the function may trap; but once a call has returned, it is known not to. So where such a
// function calls itself twice in the same way, the second call takes the result of the first.

#include "codegen/optimise/passes/passes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

namespace sheer::passes {
namespace {

using Calls = llvm::SmallVector<llvm::CallInst*>;
using Arguments = std::vector<const void*>;
using Groups = llvm::MapVector<Arguments, Calls, std::map<Arguments, unsigned>>;

bool isPure(const llvm::Function& function) {
  return llvm::all_of(function, [&](const llvm::BasicBlock& block) {
    return isTrap(&block) || llvm::none_of(block, [&](const llvm::Instruction& instruction) {
             const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
             return instruction.mayWriteToMemory() &&
                    (!call || call->getCalledFunction() != &function);
           });
  });
}

/// Scalar evolution puts each argument in a normal form, so `(n - 1) - 1` is found to be `n - 2`.
Groups groupByArguments(const Calls& calls, llvm::ScalarEvolution& evolution,
                        const llvm::LoopInfo& loops) {
  Groups groups;
  for (llvm::CallInst* call : calls) {
    // In a loop, one name stands for many values.
    if (loops.getLoopFor(call->getParent()) || isTrap(call->getParent()))
      continue;
    Arguments key;
    for (llvm::Value* argument : call->args())
      key.push_back(argument->getType()->isIntegerTy() ? evolution.getSCEV(argument)
                                                       : static_cast<const void*>(argument));
    groups[key].push_back(call);
  }
  return groups;
}

/// Each call becomes `if !known { result = call(); known = true }`. The two variables are stack
/// slots, which later passes turn into phis and mostly fold away.
void shareResult(const Calls& calls) {
  llvm::IRBuilder<> builder(&calls.front()->getFunction()->getEntryBlock().front());
  llvm::Type* type = calls.front()->getType();
  llvm::Value* result = builder.CreateAlloca(type, nullptr, "result");
  llvm::Value* isKnown = builder.CreateAlloca(builder.getInt1Ty(), nullptr, "is.known");
  builder.CreateStore(builder.getFalse(), isKnown);
  for (llvm::CallInst* call : calls) {
    builder.SetInsertPoint(call);
    llvm::Value* isUnknown = builder.CreateNot(builder.CreateLoad(builder.getInt1Ty(), isKnown));
    llvm::Instruction* ifUnknown =
        llvm::SplitBlockAndInsertIfThen(isUnknown, call, /*Unreachable=*/false);
    builder.SetInsertPoint(call);
    call->replaceAllUsesWith(builder.CreateLoad(type, result));
    call->moveBefore(ifUnknown->getIterator());
    builder.SetInsertPoint(ifUnknown);
    builder.CreateStore(call, result);
    builder.CreateStore(builder.getTrue(), isKnown);
  }
}

} // namespace

PreservedAnalyses MergePureCalls::run(llvm::Function& function, FunctionAnalysisManager& analyses) {
  Calls calls = recursiveCalls(function);
  if (calls.size() < 2 || function.getReturnType()->isVoidTy() || !isPure(function))
    return PreservedAnalyses::all();
  bool hasChanged = false;
  for (const auto& [arguments, same] :
       groupByArguments(calls, analyses.getResult<llvm::ScalarEvolutionAnalysis>(function),
                        analyses.getResult<llvm::LoopAnalysis>(function))) {
    if (same.size() > 1)
      shareResult(same);
    hasChanged |= same.size() > 1;
  }
  return preservedUnless(hasChanged);
}

} // namespace sheer::passes
