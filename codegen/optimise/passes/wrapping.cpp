// A vector loop cannot stop in the middle of a turn. `defer-overflow` and `speculate-sums` let it
// run to its end, and ask afterwards whether anything overflowed. This is what they share.

#include "codegen/optimise/passes/checked_loop.h"

#include <llvm/Analysis/IVDescriptors.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace sheer::passes {
namespace {

bool isTouchedEveryTurn(llvm::Value* address, const CheckedLoop& checked) {
  return llvm::any_of(address->users(), [&](llvm::User* user) {
    auto* access = llvm::cast<llvm::Instruction>(user);
    return llvm::getLoadStorePointerOperand(access) == address && checked.loop.contains(access) &&
           checked.isRunEveryTurn(access->getParent());
  });
}

bool isHarmless(llvm::Instruction& instruction, const CheckedLoop& checked) {
  if (llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction))
    return checked.progressionOf(address) && isTouchedEveryTurn(address, checked);
  return llvm::isa<llvm::PHINode, llvm::BranchInst, llvm::NoAliasScopeDeclInst>(instruction) ||
         llvm::isSafeToSpeculativelyExecute(&instruction);
}

} // namespace

bool mayRunOnAfterOverflow(const CheckedLoop& checked) {
  return !checked.checks().empty() &&
         llvm::all_of(checked.loop.blocks(), [&](llvm::BasicBlock* block) {
           std::optional<Check> check = Check::endOf(*block);
           bool mayLeave =
               block != checked.loop.getLoopLatch() && checked.loop.isLoopExiting(block);
           // A counter's own check is what makes the counter predictable, so it has to stay.
           bool isRemovable =
               check && check->overflow() && checked.loop.contains(check->overflow()) &&
               !llvm::all_of(check->overflow()->args(), [&](llvm::Value* operand) {
                 return checked.loop.isLoopInvariant(operand) || checked.progressionOf(operand);
               });
           return (!mayLeave || isRemovable) && llvm::all_of(*block, [&](llvm::Instruction& each) {
                    return isHarmless(each, checked);
                  });
         });
}

bool isVectorisable(llvm::PHINode& carried, const CheckedLoop& checked) {
  llvm::RecurrenceDescriptor reduction;
  return checked.progressionOf(&carried) ||
         (llvm::RecurrenceDescriptor::isReductionPHI(&carried, &checked.loop, reduction) &&
          !reduction.hasExactFPMath());
}

void letWrap(const CheckedLoop& checked) {
  for (llvm::BasicBlock* block : checked.loop.blocks())
    for (llvm::Instruction& instruction : *block)
      if (!checked.progressionOf(&instruction))
        instruction.dropPoisonGeneratingAnnotations();
  for (const Check& check : checked.checks())
    check.remove(/*isProved=*/false);
}

Accumulator::Accumulator(const CheckedLoop& checked, llvm::Constant* start, llvm::StringRef name) {
  llvm::IRBuilder<> builder(&checked.entrance()->getFunction()->getEntryBlock().front());
  slot_ = builder.CreateAlloca(start->getType(), nullptr, name);
  builder.SetInsertPoint(checked.entrance());
  write(builder, start);
}

llvm::Instruction* placeAfter(const CheckedLoop& checked) {
  llvm::BasicBlock* latch = checked.loop.getLoopLatch();
  llvm::Instruction* end = latch->getTerminator();
  llvm::BasicBlock* exit = end->getSuccessor(checked.loop.contains(end->getSuccessor(0)) ? 1 : 0);
  return llvm::SplitBlockPredecessors(exit, latch, ".overflow", &checked.dominators, &checked.loops,
                                      nullptr, /*PreserveLCSSA=*/true)
      ->getTerminator();
}

} // namespace sheer::passes
