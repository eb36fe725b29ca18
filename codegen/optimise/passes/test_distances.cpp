// `best[i] = max(best[i], best[i + k])` reads and writes one array, so LLVM vectorises it only for
// a constant `k`. Yet that is safe whenever the read runs ahead of the write. This tests the
// distance before the loop, and then tells LLVM to look no further. Otherwise a copy of the loop
// runs.

#include "codegen/optimise/passes/checked_loop.h"

#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace sheer::passes {
namespace {

using Accesses = llvm::SmallVector<llvm::Instruction*>;

/// How many bytes `load` is behind `store`, if they go through one array, element by element.
const llvm::SCEV* lagOf(llvm::Instruction& load, llvm::StoreInst& store,
                        const CheckedLoop& checked) {
  if (!llvm::isa<llvm::LoadInst>(load) || !checked.dominators.dominates(&load, &store))
    return nullptr;
  llvm::ScalarEvolution& evolution = checked.evolution;
  const auto* read = checked.progressionOf(llvm::getLoadStorePointerOperand(&load));
  const auto* written = checked.progressionOf(store.getPointerOperand());
  if (!read || !written || load.getType() != store.getValueOperand()->getType())
    return nullptr;
  const llvm::SCEV* step = written->getStepRecurrence(evolution);
  bool isDownward = evolution.isKnownNegative(step);
  const llvm::SCEV* lag =
      isDownward ? evolution.getMinusSCEV(read, written) : evolution.getMinusSCEV(written, read);
  bool isFixed = !llvm::isa<llvm::SCEVCouldNotCompute>(lag) &&
                 evolution.isLoopInvariant(lag, &checked.loop) &&
                 llvm::SCEVExpander(evolution, "").isSafeToExpand(lag);
  return isFixed && (isDownward ? evolution.getNegativeSCEV(step) : step) ==
                        evolution.getSizeOfExpr(step->getType(), load.getType())
             ? lag
             : nullptr;
}

void markAsIndependent(const Accesses& accesses, llvm::Loop& loop) {
  llvm::LLVMContext& context = loop.getHeader()->getContext();
  llvm::MDNode* group = llvm::MDNode::getDistinct(context, {});
  for (llvm::Instruction* access : accesses)
    access->setMetadata(llvm::LLVMContext::MD_access_group, group);
  llvm::MDNode* mark = llvm::MDNode::get(
      context, {llvm::MDString::get(context, "llvm.loop.parallel_accesses"), group});
  loop.setLoopID(llvm::makePostTransformationMetadata(context, loop.getLoopID(), {}, mark));
}

bool testDistances(CheckedLoop& checked) {
  Accesses accesses;
  for (llvm::BasicBlock* block : checked.loop.blocks())
    for (llvm::Instruction& instruction : *block)
      if (instruction.mayReadOrWriteMemory() && !llvm::isa<llvm::NoAliasScopeDeclInst>(instruction))
        accesses.push_back(&instruction);
  auto stores = llvm::make_filter_range(accesses, llvm::IsaPred<llvm::StoreInst>);
  if (!llvm::hasSingleElement(stores) || !checked.checks().empty())
    return false;

  auto& store = llvm::cast<llvm::StoreInst>(**stores.begin());
  auto& aliases = checked.analyses.getResult<llvm::AAManager>(*store.getFunction());
  auto anywhereAround =
      llvm::MemoryLocation::getBeforeOrAfter(store.getPointerOperand(), store.getAAMetadata());
  llvm::SmallVector<const llvm::SCEV*> lags;
  for (llvm::Instruction* access : accesses)
    if (access != &store && llvm::isModOrRefSet(aliases.getModRefInfo(access, anywhereAround)))
      lags.push_back(lagOf(*access, store, checked));
  if (llvm::is_contained(lags, nullptr) || llvm::all_of(lags, llvm::IsaPred<llvm::SCEVConstant>))
    return false;

  checked.keepCopy();
  for (const llvm::SCEV* lag : lags) {
    llvm::Value* bytes = checked.compute(lag);
    llvm::IRBuilder<> builder(checked.entrance());
    checked.useCopyIf(builder.CreateICmpSGT(bytes, builder.getInt64(0), "is.behind"),
                      checked.entrance());
  }
  markAsIndependent(accesses, checked.loop);
  return true;
}

} // namespace

PreservedAnalyses TestDistances::run(llvm::Function& function, FunctionAnalysisManager& analyses) {
  return CheckedLoop::changeEach(function, analyses, testDistances);
}

} // namespace sheer::passes
