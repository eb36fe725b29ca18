#include "codegen/optimise/optimise.h"

#include "codegen/optimise/passes/passes.h"
#include "codegen/optimise/pipelines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Target/TargetMachine.h>

namespace sheer {
namespace {

llvm::PipelineTuningOptions tuningFor(unsigned level) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = level >= 2;
  tuning.SLPVectorization = level >= 2;
  return tuning;
}

/// `opt` wants all the passes in a list to be of one kind, and instcombine to finish in one round.
/// Here each is read on its own, so `mem2reg,inline,licm` just works.
llvm::Error parse(llvm::PassBuilder& builder, llvm::ModulePassManager& pipeline,
                  llvm::StringRef passes) {
  if (passes.contains('('))
    return builder.parsePassPipeline(pipeline, passes);
  for (llvm::StringRef pass : llvm::split(passes, ','))
    if (llvm::Error error = builder.parsePassPipeline(
            pipeline,
            pass.trim() == "instcombine" ? "instcombine<no-verify-fixpoint>" : pass.trim()))
      return error;
  return llvm::Error::success();
}

/// Lets a list of passes name those of `Own`, which all work on what `Manager` works on.
template <typename Manager, typename... Own>
void registerPasses(llvm::PassBuilder& builder) {
  builder.registerPipelineParsingCallback(
      [](llvm::StringRef name, Manager& manager,
         llvm::ArrayRef<llvm::PassBuilder::PipelineElement> /*inner*/) {
        return ((name == Own::name() && (manager.addPass(Own()), true)) || ...);
      });
}

/// A pass builder, and the caches in which its passes find the results of analyses.
class Optimiser {
public:
  Optimiser(llvm::TargetMachine* machine, const Optimisation& wanted)
      : builder(machine, tuningFor(wanted.level), std::nullopt, wanted.callbacks) {
    using namespace passes;
    registerPasses<llvm::ModulePassManager, SpecialiseLambdas, SkipOneOffCode, DescribeRuntime,
                   InlineRuntime>(builder);
    registerPasses<llvm::FunctionPassManager, CompilePrintf, LimitInlining, WidenBools,
                   TestDistances, LoopTailRecursion, UnrollRecursion, MergePureCalls,
                   InlineBaseCase, HoistChecks, DeferOverflow, SpeculateSums, KeepPlainStores>(
        builder);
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

llvm::Error optimise(llvm::Module& module, llvm::TargetMachine* machine, Optimisation wanted) {
  if (wanted.level == 0 && wanted.passes.empty())
    return llvm::Error::success();
  std::string passes = !wanted.passes.empty() ? wanted.passes.str()
                       : wanted.isSheer       ? sheerPipeline(wanted.level)
                                              : "default<O" + std::to_string(wanted.level) + ">";
  // It is a callback that keeps passes off `optnone` functions.
  llvm::PassInstrumentationCallbacks onlyOurs;
  wanted.callbacks = wanted.callbacks ? wanted.callbacks : &onlyOurs;
  llvm::OptNoneInstrumentation skipper(/*DebugLogging=*/false);
  if (wanted.isSheer)
    skipper.registerCallbacks(*wanted.callbacks);
  Optimiser optimiser(machine, wanted);
  llvm::ModulePassManager pipeline;
  if (llvm::Error error = parse(optimiser.builder, pipeline, passes))
    return error;
  optimiser.run(std::move(pipeline), module);
  return llvm::Error::success();
}

} // namespace sheer
