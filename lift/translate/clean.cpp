#include "lift/translate/clean.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>

namespace sheer::lift {
namespace {

// The first SROA is for the registers. Once `rsp` has gone with them, a frame whose address is not
// taken can go too.
constexpr const char* passes =
    "function(sroa,adce,sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg),"
    "strip-dead-prototypes";

/// The names that SROA leaves are those of registers.
void renameValues(llvm::Function& function) {
  llvm::StringMap<unsigned> counts;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    instruction.setName("");
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (instruction.getType()->isVoidTy())
      continue;
    llvm::StringRef name = llvm::isa<llvm::AllocaInst>(instruction) ? "frame"
                           : llvm::isa<llvm::GetElementPtrInst>(instruction)
                               ? "place"
                               : instruction.getOpcodeName();
    unsigned count = counts[name]++;
    instruction.setName(count == 0 ? llvm::Twine(name) : name + "." + llvm::Twine(count));
  }
}

} // namespace

void clean(llvm::Module& module) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraphs;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  llvm::ModulePassManager pipeline;
  llvm::cantFail(builder.parsePassPipeline(pipeline, passes));
  pipeline.run(module, modules);
  llvm::for_each(module, renameValues);
}

} // namespace sheer::lift
