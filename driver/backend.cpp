#include "driver/backend.h"

#include "codegen/jit/jit.h"
#include "codegen/optimise/optimise.h"
#include "inspect/assembly_view.h"
#include "inspect/ir_view.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::driver {

Backend::Backend(CodeOptions options, Names names) : options_(std::move(options)) {
  context_.setDiscardValueNames(names == Names::Discarded);
}

llvm::Error
Backend::lower(llvm::StringRef name,
               llvm::function_ref<lower::Lowered(llvm::Module&, lower::Options)> lowering) {
  if (llvm::Error error = native::machineFor(options_.cpu, options_.level).moveInto(machine_))
    return fail(BadCommandLine, llvm::toString(std::move(error)));
  module_ = native::makeModule(name, context_, *machine_);
  using Variables = lower::Options::Variables;
  lowered_ = lowering(
      *module_, {options_.usesAllocas ? Variables::Alloca : Variables::Ssa, !options_.isUnchecked});
  if (llvm::verifyModule(*module_, &llvm::errs()))
    return fail(InternalError,
                "the compiler made invalid IR; this is a fault in Sheer, not in your program");
  return llvm::Error::success();
}

llvm::Error Backend::optimise() {
  sheer::optimise(*module_, *machine_, options_.level);
  if (!options_.passes.empty())
    if (llvm::Error error = runPasses(*module_, *machine_, options_.passes))
      return fail(BadCommandLine, llvm::toString(std::move(error)));
  return llvm::Error::success();
}

void Backend::checkExterns(Diagnostics& diagnostics) const {
  for (const typed::Function* function : lowered_.externs)
    if (!Jit::hasHostSymbol(function->name))
      diagnostics.report(function->span, Message::UnknownSymbol, function->name);
}

std::vector<std::string> Backend::symbolsOf(llvm::ArrayRef<typed::Function*> functions) const {
  std::vector<std::string> symbols;
  for (const typed::Function* function : functions)
    symbols.push_back(lowered_.symbols.lookup(function));
  return symbols;
}

void Backend::printIr(llvm::ArrayRef<typed::Function*> functions, llvm::raw_ostream& out) {
  auto commentOn = [&](const llvm::CallInst& call) -> std::string {
    std::optional<Span> site = lowered_.siteOf(call);
    return site ? llvm::formatv("traps at {0}:{1}", site->position().line, site->position().column)
                      .str()
                : "";
  };
  inspect::printTidyIr(*module_, symbolsOf(functions), commentOn, out);
}

void Backend::printAssembly(llvm::ArrayRef<typed::Function*> functions, llvm::raw_ostream& out) {
  inspect::keepOnly(*module_, symbolsOf(functions));
  inspect::printTidyAssembly(emit(llvm::CodeGenFileType::AssemblyFile), out);
}

} // namespace sheer::driver
