// Allocating a node, or appending a few bytes, takes a handful of instructions once the size is a
// constant. This inlines those calls from the bitcode of `stdlib/runtime/fast_paths.cpp`.
//
// It has to be the last pass. Up to here it served to think of free lists and buffers as memory
// that the module cannot reach; from here on that is false.

#include "codegen/optimise/passes/passes.h"
#include "stdlib/embedded.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace sheer::passes {
namespace {

bool isWorthInlining(llvm::CallInst& call, FunctionAnalysisManager& analyses) {
  const llvm::Function* callee = call.getCalledFunction();
  llvm::StringRef name =
      callee && !call.isNoInline() && !isTrap(call.getParent()) ? callee->getName() : "";
  auto hasKnownSize = [&] {
    return llvm::isa<llvm::ConstantInt>(call.getArgOperand(call.arg_size() - 1));
  };
  if (name == "sheer_allocate" || name == "sheer_free" || name == "sheer_drop_nested")
    return hasKnownSize();
  // Programs print in many places, and most of those are passed once.
  return (name == "sheer_write_char" || (name == "sheer_write" && hasKnownSize())) &&
         analyses.getResult<llvm::LoopAnalysis>(*call.getFunction()).getLoopFor(call.getParent());
}

void forgetMemoryEffects(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isIntrinsic())
      function.removeFnAttr(llvm::Attribute::Memory);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      instruction.setAAMetadata(llvm::AAMDNodes());
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        call->removeFnAttr(llvm::Attribute::Memory);
    }
  }
}

/// Gives the names of the functions that now have bodies.
std::vector<std::string> linkFastPaths(llvm::Module& module) {
  std::unique_ptr<llvm::Module> runtime = llvm::cantFail(llvm::getLazyBitcodeModule(
      {embedded::file("fast_paths.bc"), "fast paths"}, module.getContext()));
  std::vector<std::string> names;
  for (const llvm::Function& function : *runtime)
    if (!function.isDeclaration() && module.getFunction(function.getName()))
      names.emplace_back(function.getName());
  llvm::Linker::linkModules(module, std::move(runtime), llvm::Linker::LinkOnlyNeeded);
  return names;
}

} // namespace

PreservedAnalyses InlineRuntime::run(llvm::Module& module, ModuleAnalysisManager& analyses) {
  FunctionAnalysisManager& ofFunctions =
      analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && isWorthInlining(*call, ofFunctions))
        calls.push_back(call);
  if (calls.empty() || !module.getTargetTriple().isX86_64())
    return PreservedAnalyses::all();

  forgetMemoryEffects(module);
  std::vector<std::string> linked = linkFastPaths(module);
  for (llvm::CallInst* call : calls) {
    llvm::InlineFunctionInfo unused;
    std::ignore = llvm::InlineFunction(*call, unused);
  }
  for (const std::string& name : linked)
    module.getFunction(name)->deleteBody();
  return PreservedAnalyses::none();
}

} // namespace sheer::passes
