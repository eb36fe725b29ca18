#include "codegen/optimise/optimise.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

namespace sheer {
namespace {

llvm::PipelineTuningOptions tuningFor(unsigned level) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = level >= 2;
  tuning.SLPVectorization = level >= 2;
  return tuning;
}

/// A pass builder, and the caches in which its passes find the results of analyses.
class Optimiser {
public:
  Optimiser(llvm::TargetMachine& machine, unsigned level) : builder(&machine, tuningFor(level)) {
    builder.registerModuleAnalyses(modules_);
    builder.registerCGSCCAnalyses(callGraphs_);
    builder.registerFunctionAnalyses(functions_);
    builder.registerLoopAnalyses(loops_);
    builder.crossRegisterProxies(loops_, functions_, callGraphs_, modules_);
  }

  void run(llvm::ModulePassManager passes, llvm::Module& module) { passes.run(module, modules_); }

  llvm::PassBuilder builder;

private:
  // The outer ones refer to the inner ones, so they have to be destroyed first.
  llvm::LoopAnalysisManager loops_;
  llvm::FunctionAnalysisManager functions_;
  llvm::CGSCCAnalysisManager callGraphs_;
  llvm::ModuleAnalysisManager modules_;
};

} // namespace

void optimise(llvm::Module& module, llvm::TargetMachine& machine, unsigned level) {
  if (level == 0)
    return;
  using Level = llvm::OptimizationLevel;
  Optimiser optimiser(machine, level);
  Level named = level == 1 ? Level::O1 : level == 2 ? Level::O2 : Level::O3;
  optimiser.run(optimiser.builder.buildPerModuleDefaultPipeline(named), module);
}

llvm::Error runPasses(llvm::Module& module, llvm::TargetMachine& machine, llvm::StringRef passes) {
  Optimiser optimiser(machine, 2);
  llvm::ModulePassManager pipeline;
  if (llvm::Error error = optimiser.builder.parsePassPipeline(pipeline, passes))
    return error;
  optimiser.run(std::move(pipeline), module);
  return llvm::Error::success();
}

} // namespace sheer
