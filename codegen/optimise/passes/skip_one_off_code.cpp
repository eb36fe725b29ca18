// Optimising an instruction takes far longer than running it once, and longer still in a very long
// function. So if such a function runs just once, this moves each of its loops into a function of
// its own, and marks the rest `optnone`.

#include "codegen/attributes.h"
#include "codegen/optimise/passes/passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

namespace sheer::passes {
namespace {

/// In instructions: several hundred lines.
constexpr unsigned longestOptimised = 3000;

bool runsOnce(llvm::Function& function, FunctionAnalysisManager& analyses) {
  if (function.hasFnAttribute(onceAttribute))
    return true;
  auto* call = function.hasLocalLinkage() && function.hasOneUse()
                   ? llvm::dyn_cast<llvm::CallInst>(function.user_back())
                   : nullptr;
  return call && call->getCalledFunction() == &function &&
         call->getFunction()->hasFnAttribute(onceAttribute) &&
         !analyses.getResult<llvm::LoopAnalysis>(*call->getFunction())
              .getLoopFor(call->getParent());
}

void moveLoopsOut(llvm::Function& function, const llvm::LoopInfo& loops) {
  llvm::CodeExtractorAnalysisCache cache(function);
  for (const llvm::Loop* loop : loops) {
    llvm::CodeExtractor extractor(loop->getBlocks(), nullptr, /*AggregateArgs=*/false, nullptr,
                                  nullptr, nullptr,
                                  /*AllowVarArgs=*/false, /*AllowAlloca=*/false, nullptr, "loop");
    extractor.extractCodeRegion(cache);
  }
}

void leaveAsItIs(llvm::Function& function) {
  function.addFnAttr(llvm::Attribute::OptimizeNone);
  function.addFnAttr(llvm::Attribute::NoInline);
  for (llvm::BasicBlock& block : function)
    for (llvm::Instruction& instruction : block)
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        call->setIsNoInline();
}

} // namespace

PreservedAnalyses SkipOneOffCode::run(llvm::Module& module, ModuleAnalysisManager& analyses) {
  FunctionAnalysisManager& ofFunctions =
      analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
  std::vector<llvm::Function*> chosen;
  for (llvm::Function& function : module)
    if (function.getInstructionCount() > longestOptimised && runsOnce(function, ofFunctions))
      chosen.push_back(&function);
  for (llvm::Function* function : chosen) {
    moveLoopsOut(*function, ofFunctions.getResult<llvm::LoopAnalysis>(*function));
    leaveAsItIs(*function);
  }
  return preservedUnless(!chosen.empty());
}

} // namespace sheer::passes
