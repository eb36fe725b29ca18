#include "codegen/optimise/passes/checked_loop.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace sheer::passes {
namespace {

/// LLVM's own mark for a loop that is not to be vectorised or unrolled.
constexpr const char* finished = "llvm.loop.disable_nonforced";

bool hasCall(const llvm::BasicBlock* block) {
  return llvm::any_of(*block, [](const llvm::Instruction& instruction) {
    return llvm::isa<llvm::CallInst>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction);
  });
}

bool isPlain(const llvm::Loop& loop) {
  return loop.isInnermost() && loop.isRotatedForm() && loop.isSafeToClone() &&
         llvm::isa<llvm::BranchInst>(loop.getLoopLatch()->getTerminator()) &&
         !llvm::getBooleanLoopAttribute(&loop, finished) && llvm::none_of(loop.blocks(), hasCall);
}

/// Where `branch` leads by successor `index`. Passes on loops put empty blocks on the edges out of
/// them.
llvm::BasicBlock* targetOf(const llvm::BranchInst& branch, unsigned index) {
  llvm::BasicBlock* target = branch.getSuccessor(index);
  for (int hops = 0;
       hops < 4 && target->getSingleSuccessor() && target->getFirstNonPHIIt()->isTerminator();
       ++hops)
    target = target->getSingleSuccessor();
  return target;
}

} // namespace

llvm::BasicBlock* Check::trap() const {
  return targetOf(*branch, trapsIfTrue ? 0 : 1);
}

std::optional<Check> Check::endOf(llvm::BasicBlock& block) {
  auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
  if (!branch || branch->isUnconditional() || llvm::isa<llvm::Constant>(branch->getCondition()) ||
      isTrap(targetOf(*branch, 0)) == isTrap(targetOf(*branch, 1)))
    return std::nullopt;
  return Check{branch, isTrap(targetOf(*branch, 0))};
}

llvm::WithOverflowInst* Check::overflow() const {
  using namespace llvm::PatternMatch;
  llvm::WithOverflowInst* operation = nullptr;
  bool isTest = trapsIfTrue &&
                match(branch->getCondition(), m_ExtractValue<1>(m_WithOverflowInst(operation)));
  return isTest && operation->isSigned() && operation->getLHS()->getType()->isIntegerTy()
             ? operation
             : nullptr;
}

void Check::remove(bool isProved) const {
  if (llvm::WithOverflowInst* operation = overflow()) {
    auto* plain = llvm::BinaryOperator::Create(operation->getBinaryOp(), operation->getLHS(),
                                               operation->getRHS(), "", operation->getIterator());
    plain->setHasNoSignedWrap(isProved && operation->getParent() == branch->getParent());
    plain->setDebugLoc(operation->getDebugLoc());
    for (llvm::User* user : operation->users())
      if (auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(user);
          part && part->getIndices()[0] == 0) {
        plain->takeName(part);
        part->replaceAllUsesWith(plain);
      }
  }
  branch->setCondition(llvm::ConstantInt::getBool(branch->getContext(), !trapsIfTrue));
}

PreservedAnalyses CheckedLoop::changeEach(llvm::Function& function,
                                          FunctionAnalysisManager& analyses,
                                          llvm::function_ref<bool(CheckedLoop&)> change) {
  auto& loops = analyses.getResult<llvm::LoopAnalysis>(function);
  auto& dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
  bool hasChanged = false;
  for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
    if (!isPlain(*loop))
      continue;
    if (!loop->getLoopPreheader()) {
      if (!llvm::InsertPreheaderForLoop(loop, &dominators, &loops, nullptr,
                                        /*PreserveLCSSA=*/false))
        continue;
      hasChanged = true;
    }
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    const llvm::SCEV* repeats = evolution.getExitCount(loop, loop->getLoopLatch());
    CheckedLoop checked{*loop, repeats, evolution, dominators, loops, analyses};
    if (!llvm::isa<llvm::SCEVCouldNotCompute>(repeats) && !repeats->isZero() &&
        llvm::SCEVExpander(evolution, "").isSafeToExpandAt(repeats, checked.entrance()) &&
        change(checked)) {
      evolution.forgetTopmostLoop(loop);
      evolution.forgetBlockAndLoopDispositions();
      hasChanged = true;
    }
  }
  return preservedUnless(hasChanged);
}

llvm::SmallVector<Check> CheckedLoop::checks() const {
  llvm::SmallVector<Check> all;
  for (llvm::BasicBlock* block : loop.blocks())
    if (std::optional<Check> check = Check::endOf(*block); check && block != loop.getLoopLatch())
      all.push_back(*check);
  return all;
}

const llvm::SCEVAddRecExpr* CheckedLoop::progressionOf(llvm::Value* value) const {
  if (!evolution.isSCEVable(value->getType()))
    return nullptr;
  const auto* progression = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(value));
  return progression && progression->getLoop() == &loop && progression->isAffine() ? progression
                                                                                   : nullptr;
}

llvm::Value* CheckedLoop::compute(const llvm::SCEV* expression) const {
  return llvm::SCEVExpander(evolution, "bound").expandCodeFor(expression, nullptr, entrance());
}

void CheckedLoop::keepCopy() {
  // With this, what the loop computes is used outside it only by phis in its exits.
  llvm::formLCSSA(loop, dominators, &loops, &evolution);
  llvm::BasicBlock* fork = loop.getLoopPreheader();
  llvm::BasicBlock* start =
      llvm::SplitBlock(fork, entrance(), &dominators, &loops, nullptr, "fast");
  llvm::ValueToValueMapTy copies;
  llvm::SmallVector<llvm::BasicBlock*> blocks;
  llvm::Loop* copy = llvm::cloneLoopWithPreheader(start, fork, &loop, copies, ".checked", &loops,
                                                  &dominators, blocks);
  llvm::remapInstructionsInBlocks(blocks, copies);
  copyStart = blocks.front();
  copyStart->setName("checked");
  llvm::addStringMetadataToLoop(copy, finished, 1);

  // Until `useCopyIf` adds real ones, a branch that is never taken leads to the copy.
  fork->getTerminator()->eraseFromParent();
  llvm::BranchInst::Create(start, copyStart, llvm::ConstantInt::getTrue(fork->getContext()), fork);
  llvm::SmallVector<llvm::Loop::Edge> exits;
  loop.getExitEdges(exits);
  llvm::SmallVector<llvm::DominatorTree::UpdateType> newEdges;
  for (auto [from, exit] : exits) {
    auto* copiedFrom = llvm::cast<llvm::BasicBlock>(copies[from]);
    for (llvm::PHINode& phi : exit->phis()) {
      llvm::Value* value = phi.getIncomingValueForBlock(from);
      llvm::Value* copied = copies.lookup(value);
      phi.addIncoming(copied ? copied : value, copiedFrom);
      evolution.forgetLcssaPhiWithNewPredecessor(&loop, &phi);
    }
    // Several cases of a `switch` may lead to one exit.
    if (llvm::DominatorTree::UpdateType edge(llvm::DominatorTree::Insert, copiedFrom, exit);
        !llvm::is_contained(newEdges, edge))
      newEdges.push_back(edge);
  }
  dominators.applyUpdates(newEdges);
}

void CheckedLoop::useCopyIf(llvm::Value* condition, llvm::Instruction* place) {
  llvm::BasicBlock* from = place->getParent();
  llvm::BasicBlock* rest = llvm::SplitBlock(from, place, &dominators, &loops, nullptr, "fast");
  from->getTerminator()->eraseFromParent();
  llvm::IRBuilder<> builder(from);
  // The condition may be poison if the loop would trap before it came to use the same values.
  builder.CreateCondBr(builder.CreateFreeze(condition), copyStart, rest,
                       llvm::MDBuilder(from->getContext()).createUnlikelyBranchWeights());
  dominators.insertEdge(from, copyStart);
}

} // namespace sheer::passes
