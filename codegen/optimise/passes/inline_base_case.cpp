// Most calls of a recursive function end at its base case, yet each first saves registers for the
// general one. This copies the tests at the start of the function to where it calls itself, so that
// only the general case is a call. That repeats the tests, which is safe since they change nothing.

#include "codegen/optimise/passes/passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace sheer::passes {
namespace {

using Blocks = llvm::SmallSetVector<llvm::BasicBlock*, 8>;

constexpr size_t longestBlock = 6;
constexpr size_t mostBlocks = 6;

bool isQuickTest(const llvm::BasicBlock& block) {
  auto work = llvm::make_range(block.getFirstNonPHIIt(), block.end());
  return llvm::hasNItemsOrLess(work, longestBlock) &&
         llvm::isa<llvm::BranchInst, llvm::SwitchInst, llvm::ReturnInst>(block.getTerminator()) &&
         llvm::none_of(work, std::mem_fn(&llvm::Instruction::mayHaveSideEffects));
}

/// The quick blocks that are reached from the start through quick blocks alone.
Blocks openingOf(llvm::Function& function) {
  Blocks opening;
  if (isQuickTest(function.getEntryBlock()))
    opening.insert(&function.getEntryBlock());
  for (size_t index = 0; index < opening.size(); ++index)
    for (llvm::BasicBlock* next : llvm::successors(opening[index]))
      if (opening.size() < mostBlocks && isQuickTest(*next))
        opening.insert(next);
  return opening;
}

/// Makes `copy` call `original` wherever it would leave its opening.
void callForTheRest(llvm::Function& copy, llvm::Function& original) {
  Blocks opening = openingOf(copy);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(copy.getContext(), "general.case", &copy));
  if (llvm::DISubprogram* description = copy.getSubprogram())
    builder.SetCurrentDebugLocation(llvm::DILocation::get(copy.getContext(), 0, 0, description));
  llvm::CallInst* call = builder.CreateCall(
      &original, llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(copy.args())));
  call->setCallingConv(original.getCallingConv());
  call->getType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(call);

  for (llvm::BasicBlock* block : opening) {
    llvm::Instruction* end = block->getTerminator();
    for (unsigned index = 0; index < end->getNumSuccessors(); ++index) {
      if (opening.contains(end->getSuccessor(index)))
        continue;
      end->getSuccessor(index)->removePredecessor(block, /*KeepOneInputPHIs=*/true);
      end->setSuccessor(index, builder.GetInsertBlock());
    }
  }
  llvm::EliminateUnreachableBlocks(copy);
}

} // namespace

PreservedAnalyses InlineBaseCase::run(llvm::Function& function,
                                      FunctionAnalysisManager& /*analyses*/) {
  auto returns = [](const llvm::BasicBlock* block) {
    return llvm::isa<llvm::ReturnInst>(block->getTerminator());
  };
  if (function.isVarArg() || recursiveCalls(function).empty() ||
      llvm::none_of(openingOf(function), returns))
    return PreservedAnalyses::all();
  llvm::ValueToValueMapTy unused;
  llvm::Function* copy = llvm::CloneFunction(&function, unused);
  callForTheRest(*copy, function);
  inlineAtRecursiveCalls(function, *copy);
  return PreservedAnalyses::none();
}

} // namespace sheer::passes
