// Any text has to give diagnostics that can be shown, or IR that LLVM's verifier accepts.

#include "codegen/lower/lower.h"
#include "frontend/source/render.h"
#include "stdlib/embedded.h"

#include <llvm/IR/Verifier.h>

using namespace sheer;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  Diagnostics diagnostics;
  Checker checker(diagnostics, embedded::module);
  std::optional<ownership::CheckedProgram> program = ownership::Analyser(checker).analyse(
      checker.check({"fuzz.shr", {data, size}}, Checker::Purpose::Run));
  renderText(program ? checker.warnings : diagnostics, llvm::nulls());
  if (!program)
    return 0;
  using Variables = lower::Options::Variables;
  llvm::LLVMContext context;
  llvm::Module module("fuzz.shr", context);
  module.setDataLayout("e-m:e-i64:64-i128:128-n8:16:32:64-S128");
  lower::lowerFunctions(*program, module, {size % 2 == 0 ? Variables::Ssa : Variables::Alloca});
  if (llvm::verifyModule(module, &llvm::errs()))
    std::abort();
  return 0;
}
