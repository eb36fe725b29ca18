// In `for i in 0..n { a[i] = b[i + 1]; }` each index moves steadily, so it is in range in all turns
// if it is in the first and in the last. This tests those two before the loop, which then needs no
// check and can be vectorised. If a test fails, a copy with all its checks runs, and traps as it
// would have.

#include "codegen/optimise/passes/checked_loop.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace sheer::passes {
namespace {

using llvm::Value;

class Hoister {
public:
  explicit Hoister(CheckedLoop& checked) : checked_(checked), loop_(checked.loop) {}

  /// Goes through the blocks of every turn in order. The check of `i` in `grid[i][j]` has to be out
  /// of the loop before the row's length can be loaded there, and only then can `j` be tested.
  bool run() {
    llvm::SmallVector<llvm::BasicBlock*> blocks{loop_.getLoopLatch()};
    while (blocks.back() != loop_.getHeader())
      blocks.push_back(checked_.dominators.getNode(blocks.back())->getIDom()->getBlock());
    for (llvm::BasicBlock* block : llvm::reverse(blocks)) {
      for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block))
        hoistIfSame(instruction);
      std::optional<Check> check = Check::endOf(*block);
      if (check && block != loop_.getLoopLatch() && canTestAhead(*check))
        testAhead(*check);
      else if (!check || !check->overflow())
        isSureToGetHere_ &= !mayLeaveAfter(block);
    }
    return checked_.copyStart != nullptr;
  }

private:
  /// Whether the turn may end between `block` and the next one that every turn runs.
  bool mayLeaveAfter(llvm::BasicBlock* block) const {
    return loop_.isLoopExiting(block) || llvm::any_of(loop_.blocks(), [&](llvm::BasicBlock* other) {
             return !checked_.isRunEveryTurn(other) && loop_.isLoopExiting(other) &&
                    checked_.dominators.dominates(block, other);
           });
  }

  bool isOverwritten(const llvm::LoadInst& load) const {
    auto& aliases = checked_.analyses.getResult<llvm::AAManager>(*loop_.getHeader()->getParent());
    return llvm::any_of(loop_.blocks(), [&](llvm::BasicBlock* block) {
      return aliases.canBasicBlockModify(*block, llvm::MemoryLocation::get(&load));
    });
  }

  void hoistIfSame(llvm::Instruction& instruction) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (!checked_.copyStart || !loop_.hasLoopInvariantOperands(&instruction) ||
        !(load ? isSureToGetHere_ && load->isSimple() && !isOverwritten(*load)
               : llvm::isSafeToSpeculativelyExecute(&instruction) &&
                     !instruction.mayReadFromMemory()))
      return;
    checked_.evolution.forgetValue(&instruction);
    instruction.moveBefore(checked_.entrance()->getIterator());
    checked_.evolution.forgetBlockAndLoopDispositions();
  }

  /// The comparison or the arithmetic that decides `check`, or null.
  static llvm::Instruction* testOf(const Check& check) {
    auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(check.branch->getCondition());
    return comparison ? static_cast<llvm::Instruction*>(comparison) : check.overflow();
  }

  bool isSteady(Value* value) const {
    const llvm::SCEV* progression = checked_.progressionOf(value);
    return loop_.isLoopInvariant(value) ||
           (progression && value->getType()->isIntegerTy() &&
            llvm::SCEVExpander(checked_.evolution, "").isSafeToExpand(progression));
  }

  bool canTestAhead(const Check& check) const {
    llvm::Instruction* test = testOf(check);
    auto* comparison = llvm::dyn_cast_or_null<llvm::ICmpInst>(test);
    return loop_.isLoopInvariant(check.branch->getCondition()) ||
           (test && isSteady(test->getOperand(0)) && isSteady(test->getOperand(1)) &&
            (!comparison || comparison->isRelational()));
  }

  /// The least and the greatest that `value` will be. Adds to `fails` if it would wrap around.
  llvm::SmallVector<Value*, 2> endsOf(Value* value, bool isSigned, llvm::IRBuilder<>& builder,
                                      Value*& fails) {
    if (loop_.isLoopInvariant(value))
      return {value};
    llvm::ScalarEvolution& evolution = checked_.evolution;
    const llvm::SCEVAddRecExpr* progression = checked_.progressionOf(value);
    const llvm::SCEV* step = progression->getStepRecurrence(evolution);
    bool isDownward = evolution.isKnownNegative(step);
    Value* first = checked_.compute(progression->getStart());
    Value* stride = checked_.compute(isDownward ? evolution.getNegativeSCEV(step) : step);
    Value* repeats = checked_.compute(checked_.repeats);
    Value* narrow = builder.CreateZExtOrTrunc(repeats, value->getType());
    Value* product =
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::umul_with_overflow, stride, narrow);
    Value* distance = builder.CreateExtractValue(product, 0);
    Value* least = isDownward ? builder.CreateSub(first, distance, "last") : first;
    Value* greatest = isDownward ? first : builder.CreateAdd(first, distance, "last");
    fails = builder.CreateOr(
        {fails,
         builder.CreateICmpNE(builder.CreateZExtOrTrunc(narrow, repeats->getType()), repeats),
         builder.CreateExtractValue(product, 1),
         isSigned ? builder.CreateICmpSGT(least, greatest)
                  : builder.CreateICmpUGT(least, greatest)});
    return {least, greatest};
  }

  /// A comparison, a sum or a product is at its extremes where its operands are at theirs.
  Value* failsAtAnEnd(const Check& check, llvm::IRBuilder<>& builder) {
    llvm::Instruction* test = testOf(check);
    auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(test);
    bool isSigned = !comparison || comparison->isSigned();
    Value* fails = builder.getFalse();
    auto rights = endsOf(test->getOperand(1), isSigned, builder, fails);
    for (Value* left : endsOf(test->getOperand(0), isSigned, builder, fails)) {
      for (Value* right : rights) {
        Value* holds =
            comparison
                ? builder.CreateICmp(comparison->getPredicate(), left, right)
                : builder.CreateExtractValue(builder.CreateBinaryIntrinsic(
                                                 check.overflow()->getIntrinsicID(), left, right),
                                             1);
        fails =
            builder.CreateOr(fails, check.trapsIfTrue ? holds : builder.CreateNot(holds), "fails");
      }
    }
    return fails;
  }

  void testAhead(const Check& check) {
    if (!checked_.copyStart)
      checked_.keepCopy();
    llvm::IRBuilder<> builder(checked_.entrance());
    builder.SetCurrentDebugLocation(check.branch->getDebugLoc());
    Value* condition = check.branch->getCondition();
    Value* fails = !loop_.isLoopInvariant(condition) ? failsAtAnEnd(check, builder)
                   : check.trapsIfTrue               ? condition
                                                     : builder.CreateNot(condition);
    checked_.useCopyIf(fails, checked_.entrance());
    check.remove(/*isProved=*/true);
  }

  CheckedLoop& checked_;
  llvm::Loop& loop_;
  /// Whether the first turn gets this far, or else overflows. Then its loads can be done
  /// beforehand.
  bool isSureToGetHere_ = true;
};

} // namespace

PreservedAnalyses HoistChecks::run(llvm::Function& function, FunctionAnalysisManager& analyses) {
  return CheckedLoop::changeEach(function, analyses,
                                 [](CheckedLoop& checked) { return Hoister(checked).run(); });
}

} // namespace sheer::passes
