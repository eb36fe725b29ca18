// What the passes on checks in loops share: a view of an innermost loop whose number of turns is
// known when it starts, and a way to keep an untouched copy of it to fall back on.
#pragma once

#include "codegen/optimise/passes/passes.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace sheer::passes {

/// A branch out of a loop, to a trap.
struct Check {
  llvm::BranchInst* branch;
  bool trapsIfTrue;

  static std::optional<Check> endOf(llvm::BasicBlock& block);
  llvm::BasicBlock* trap() const;
  /// The signed operation whose overflow it tests, or null.
  llvm::WithOverflowInst* overflow() const;
  /// Makes it always pass. Its operation becomes a plain one, which wraps unless `isProved`.
  void remove(bool isProved) const;
};

class CheckedLoop {
public:
  /// Runs `change` on each such loop that has no call. That says if it changed it.
  static PreservedAnalyses changeEach(llvm::Function& function, FunctionAnalysisManager& analyses,
                                      llvm::function_ref<bool(CheckedLoop&)> change);

  llvm::SmallVector<Check> checks() const;
  bool isRunEveryTurn(const llvm::BasicBlock* block) const {
    return dominators.dominates(block, loop.getLoopLatch());
  }
  /// `value` as a start and a step, if it moves by the same amount in each turn.
  const llvm::SCEVAddRecExpr* progressionOf(llvm::Value* value) const;
  /// The place for code that runs once, before the loop.
  llvm::Instruction* entrance() const { return loop.getLoopPreheader()->getTerminator(); }
  /// Emits `expression` at the entrance.
  llvm::Value* compute(const llvm::SCEV* expression) const;

  /// Copies the loop as it is now. No pass works on the copy.
  void keepCopy();
  /// Goes from before `place` to the start of the copy, if `condition` holds.
  void useCopyIf(llvm::Value* condition, llvm::Instruction* place);

  llvm::Loop& loop;
  /// How often it goes back to its start, unless it is left early: one less than its turns.
  const llvm::SCEV* repeats;
  llvm::ScalarEvolution& evolution;
  llvm::DominatorTree& dominators;
  llvm::LoopInfo& loops;
  FunctionAnalysisManager& analyses;
  llvm::BasicBlock* copyStart = nullptr;
};

// ---- wrapping.cpp

/// Whether it has checks, all for overflow, and it would do no harm to run on past one: whatever
/// its values, it touches the same addresses and takes the same number of turns.
bool mayRunOnAfterOverflow(const CheckedLoop& checked);
/// Whether LLVM can vectorise a loop that carries this value from turn to turn.
bool isVectorisable(llvm::PHINode& carried, const CheckedLoop& checked);
/// Removes its checks, and all that LLVM has concluded from them.
void letWrap(const CheckedLoop& checked);

/// A variable that a pass adds to a loop. It is a stack slot, which `sroa` turns into phis.
class Accumulator {
public:
  Accumulator(const CheckedLoop& checked, llvm::Constant* start, llvm::StringRef name);

  llvm::Value* read(llvm::IRBuilderBase& builder) const {
    return builder.CreateLoad(slot_->getAllocatedType(), slot_, slot_->getName());
  }
  void write(llvm::IRBuilderBase& builder, llvm::Value* value) const {
    builder.CreateStore(value, slot_);
  }

private:
  llvm::AllocaInst* slot_;
};

/// A new block on the way out of the loop, after its last turn. Gives its end.
llvm::Instruction* placeAfter(const CheckedLoop& checked);

} // namespace sheer::passes
