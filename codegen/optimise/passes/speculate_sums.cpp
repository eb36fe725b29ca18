// Whether `total += xs[i]` overflows depends on the order of the terms, so a checked sum cannot be
// vectorised. But if every term is small enough, no order overflows. This sums without checks, and
// notes on the way whether all terms were small. If not, a copy with its checks does the work
// again, which is safe because the loop stores nothing.

#include "codegen/optimise/passes/checked_loop.h"

#include <llvm/ADT/SetVector.h>

namespace sheer::passes {
namespace {

using llvm::Value;
using Values = llvm::SmallSetVector<Value*, 8>;

/// The terms of all turns take up this share of the range for each check, as a power of two.
constexpr unsigned checkBits = 3;

/// Whether `next` is a later state of the sum whose earlier states are `totals`.
bool continuesSum(llvm::Instruction& next, const Values& totals) {
  auto isTotal = [&](Value* value) { return totals.contains(value); };
  if (auto* step = llvm::dyn_cast<llvm::WithOverflowInst>(&next))
    return step->getBinaryOp() == llvm::Instruction::Add
               ? isTotal(step->getLHS()) != isTotal(step->getRHS())
               : step->getBinaryOp() == llvm::Instruction::Sub && !isTotal(step->getRHS());
  if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&next))
    return !isTotal(choice->getCondition()) && isTotal(choice->getTrueValue()) &&
           isTotal(choice->getFalseValue());
  return llvm::isa<llvm::PHINode, llvm::ExtractValueInst>(next) &&
         llvm::all_of(next.operands(), isTotal);
}

/// The states of the sum that `carried` holds; none if the loop does more than add to it.
Values statesOf(llvm::PHINode& carried, const CheckedLoop& checked) {
  Values totals;
  totals.insert(&carried);
  for (size_t index = 0; index < totals.size(); ++index)
    for (llvm::User* user : totals[index]->users())
      if (checked.loop.contains(llvm::cast<llvm::Instruction>(user)) &&
          !llvm::isa<llvm::BranchInst>(user))
        totals.insert(user);
  auto isChecked = [&](Value* state) {
    return !llvm::isa<llvm::WithOverflowInst>(state) ||
           llvm::any_of(checked.checks(),
                        [&](const Check& check) { return check.overflow() == state; });
  };
  bool isSum =
      totals.contains(carried.getIncomingValueForBlock(checked.loop.getLoopLatch())) &&
      llvm::all_of(llvm::drop_begin(totals), [&](Value* state) {
        return continuesSum(*llvm::cast<llvm::Instruction>(state), totals) && isChecked(state);
      });
  return isSum ? totals : Values();
}

/// Notes whether values lie in `-limit..limit`, where `limit` is a power of two. Those that do have
/// no high bits once it is added, so OR-ing them all together loses nothing.
class RangeTest {
public:
  RangeTest(const CheckedLoop& checked, Value* limit)
      : limit_(limit), bits_(checked, llvm::Constant::getNullValue(limit->getType()), "bits") {}

  void include(Value* value, llvm::IRBuilder<>& builder) const {
    bits_.write(builder, builder.CreateOr(bits_.read(builder), builder.CreateAdd(value, limit_)));
  }
  Value* fails(llvm::IRBuilder<>& builder) const {
    return builder.CreateICmpUGE(bits_.read(builder), builder.CreateShl(limit_, 1), "is.large");
  }

private:
  Value* limit_;
  Accumulator bits_;
};

void speculate(CheckedLoop& checked, const Values& totals) {
  checked.keepCopy();
  llvm::IRBuilder<> builder(checked.entrance());
  // 2^59, divided by a power of two that is more than the number of repeats.
  Value* repeats = builder.CreateZExt(checked.compute(checked.repeats), builder.getInt64Ty());
  Value* spare = builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, repeats, builder.getFalse());
  Value* limit =
      builder.CreateLShr(builder.CreateShl(builder.getInt64(1),
                                           builder.CreateBinaryIntrinsic(
                                               llvm::Intrinsic::umin, spare, builder.getInt64(63))),
                         2 + checkBits, "limit");
  RangeTest starts(checked, builder.getInt64(int64_t{1} << 61));
  RangeTest terms(checked, limit);
  RangeTest factors(checked, builder.getInt64(int64_t{1} << 31));

  for (llvm::PHINode& carried : checked.loop.getHeader()->phis())
    if (totals.contains(&carried))
      starts.include(carried.getIncomingValueForBlock(checked.loop.getLoopPreheader()), builder);
  for (const Check& check : checked.checks()) {
    builder.SetInsertPoint(check.branch);
    for (Value* operand : check.overflow()->args())
      if (!totals.contains(operand))
        (check.overflow()->getBinaryOp() == llvm::Instruction::Mul ? factors : terms)
            .include(operand, builder);
  }
  letWrap(checked);

  llvm::Instruction* after = placeAfter(checked);
  builder.SetInsertPoint(after);
  checked.useCopyIf(
      builder.CreateOr({starts.fails(builder), terms.fails(builder), factors.fails(builder)}),
      after);
}

bool speculateIfSum(CheckedLoop& checked) {
  auto isWide = [](const Check& check) {
    return check.overflow()->getLHS()->getType()->isIntegerTy(64);
  };
  auto stores = [](llvm::BasicBlock* block) {
    return llvm::any_of(*block, llvm::IsaPred<llvm::StoreInst>);
  };
  if (checked.checks().size() > 1 << checkBits ||
      checked.repeats->getType()->getScalarSizeInBits() > 64 ||
      llvm::any_of(checked.loop.blocks(), stores) || !mayRunOnAfterOverflow(checked) ||
      !llvm::all_of(checked.checks(), isWide))
    return false;
  Values totals;
  for (llvm::PHINode& carried : checked.loop.getHeader()->phis()) {
    if (isVectorisable(carried, checked))
      continue;
    Values states = statesOf(carried, checked);
    // If two sums were added together, neither would be a term whose size is tested.
    bool meetsAnother = llvm::any_of(states, [&](Value* state) { return totals.contains(state); });
    if (states.empty() || meetsAnother || !carried.getType()->isIntegerTy(64))
      return false;
    totals.insert_range(states);
  }
  speculate(checked, totals);
  return true;
}

} // namespace

PreservedAnalyses SpeculateSums::run(llvm::Function& function, FunctionAnalysisManager& analyses) {
  return CheckedLoop::changeEach(function, analyses, speculateIfSum);
}

} // namespace sheer::passes
