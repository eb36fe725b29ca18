// `c[i] = a[i] + b[i]` cannot be vectorised while each `+` may leave the loop. But nobody sees
// memory after a trap, and the message for an overflow shows no values. So the loop may as well run
// to its end, note which check failed first, and trap then.

#include "codegen/optimise/passes/checked_loop.h"

#include <llvm/Analysis/LoopAccessAnalysis.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace sheer::passes {
namespace {

using llvm::Value;

/// The turn and the check are packed into one number, of which the check takes this many bits.
constexpr unsigned checkBits = 3;

bool isSimple(const Check& check) {
  // Any other way out, such as a user's call of `exit`, might look at memory first.
  auto* trap = llvm::dyn_cast<llvm::CallInst>(&check.trap()->front());
  bool onlyTraps = trap && trap->getCalledOperand()->getName() == "sheer_trap" &&
                   llvm::none_of(trap->args(), llvm::IsaPred<llvm::Instruction>);
  // Processors have no quick test for the overflow of a vector's products.
  return onlyTraps && check.overflow()->getBinaryOp() != llvm::Instruction::Mul;
}

bool wouldVectorise(const CheckedLoop& checked) {
  auto& accesses =
      checked.analyses.getResult<llvm::LoopAccessAnalysis>(*checked.entrance()->getFunction());
  accesses.clear();
  return llvm::all_of(checked.loop.getHeader()->phis(),
                      [&](llvm::PHINode& phi) { return isVectorisable(phi, checked); }) &&
         accesses.getInfo(checked.loop).canVectorizeMemory();
}

/// A number that is negative if `operation` overflows: the sign of its result is then impossible.
Value* overflowSign(const llvm::WithOverflowInst& operation, llvm::IRBuilder<>& builder) {
  Value* left = operation.getLHS();
  Value* right = operation.getRHS();
  Value* result = builder.CreateBinOp(operation.getBinaryOp(), left, right);
  bool isSum = operation.getBinaryOp() == llvm::Instruction::Add;
  return builder.CreateAnd(builder.CreateXor(left, result),
                           builder.CreateXor(right, isSum ? result : left), "signs");
}

void trapIf(Value* condition, const Check& check, llvm::Instruction* place,
            const CheckedLoop& checked) {
  llvm::BasicBlock* from = place->getParent();
  llvm::BasicBlock* rest = llvm::SplitBlock(from, place, &checked.dominators, &checked.loops);
  llvm::ReplaceInstWithInst(from->getTerminator(),
                            llvm::BranchInst::Create(check.trap(), rest, condition));
  checked.dominators.insertEdge(from, check.trap());
}

/// With one check, it does not matter in which turn it failed.
void deferOne(const Check& check, const CheckedLoop& checked) {
  Accumulator signs(checked, llvm::Constant::getNullValue(check.overflow()->getLHS()->getType()),
                    "signs");
  llvm::IRBuilder<> builder(check.branch);
  signs.write(builder,
              builder.CreateOr(signs.read(builder), overflowSign(*check.overflow(), builder)));
  llvm::Instruction* after = placeAfter(checked);
  builder.SetInsertPoint(after);
  trapIf(builder.CreateIsNeg(signs.read(builder), "overflowed"), check, after, checked);
}

/// With several, the first is the least of the failures, each numbered by its turn and then its
/// check.
void deferSeveral(llvm::ArrayRef<Check> checks, const CheckedLoop& checked) {
  llvm::IRBuilder<> builder(checked.entrance());
  llvm::Constant* none = builder.getInt64(UINT64_MAX);
  Accumulator turn(checked, builder.getInt64(0), "turn");
  Accumulator first(checked, none, "first.failure");
  for (auto [index, check] : llvm::enumerate(checks)) {
    builder.SetInsertPoint(check.branch);
    Value* failure =
        builder.CreateSelect(builder.CreateIsNeg(overflowSign(*check.overflow(), builder)),
                             builder.CreateAdd(turn.read(builder), builder.getInt64(index)), none);
    first.write(builder,
                builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, first.read(builder), failure));
  }
  builder.SetInsertPoint(checked.loop.getLoopLatch()->getTerminator());
  turn.write(builder, builder.CreateAdd(turn.read(builder), builder.getInt64(1 << checkBits)));

  llvm::Instruction* after = placeAfter(checked);
  for (auto [index, check] : llvm::enumerate(checks)) {
    builder.SetInsertPoint(after);
    Value* failed = builder.CreateAnd(first.read(builder), (1 << checkBits) - 1);
    trapIf(builder.CreateICmpEQ(failed, builder.getInt64(index)), check, after, checked);
  }
}

bool defer(CheckedLoop& checked) {
  // In this order, a check comes after all those that a turn may pass before it.
  llvm::LoopBlocksRPO blocks(&checked.loop);
  blocks.perform(&checked.loops);
  llvm::SmallVector<Check> checks = checked.checks();
  llvm::sort(checks, [&](const Check& left, const Check& right) {
    return llvm::find(blocks, left.branch->getParent()) <
           llvm::find(blocks, right.branch->getParent());
  });
  if (checks.size() >= 1 << checkBits || !mayRunOnAfterOverflow(checked) ||
      !llvm::all_of(checks, isSimple) || !wouldVectorise(checked))
    return false;
  checks.size() == 1 ? deferOne(checks.front(), checked) : deferSeveral(checks, checked);
  letWrap(checked);
  return true;
}

} // namespace

PreservedAnalyses DeferOverflow::run(llvm::Function& function, FunctionAnalysisManager& analyses) {
  return CheckedLoop::changeEach(function, analyses, defer);
}

} // namespace sheer::passes
