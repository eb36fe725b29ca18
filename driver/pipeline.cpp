#include "driver/pipeline.h"

#include "codegen/jit/jit.h"
#include "codegen/optimise/optimise.h"
#include "frontend/source/read_file.h"
#include "frontend/source/render.h"
#include "stdlib/embedded.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/FileSystem.h>

namespace sheer::driver {

Pipeline::Pipeline(const Request& request)
    : request(request), checker_(diagnostics, embedded::module) {
  // Names are only for people, and cost time.
  context_.setDiscardValueNames(request.command != Command::Ir && request.emit == Emit::Executable);
}

llvm::Expected<SourceFile> Pipeline::read() const {
  if (request.code)
    return SourceFile("<code>", *request.code);
  return readSourceFile(request.file);
}

llvm::Expected<ownership::CheckedProgram> Pipeline::check() {
  llvm::Expected<SourceFile> file = read();
  if (!file)
    return file.takeError();
  Program program =
      checker_.check(std::move(*file), request.command == Command::Test ? Checker::Purpose::Test
                                                                        : Checker::Purpose::Run);
  if (!diagnostics.hasErrors())
    if (std::optional<ownership::CheckedProgram> checked =
            ownership::analyse(std::move(program), diagnostics))
      return std::move(*checked);
  return checkpoint();
}

llvm::Error Pipeline::compile(const ownership::CheckedProgram& program,
                              decltype(lower::lowerProgram)* lowering) {
  bool runsHere = request.command == Command::Run || request.command == Command::Test;
  llvm::StringRef cpu = runsHere              ? "native"
                        : request.cpu.empty() ? native::baselineCpu
                                              : request.cpu;
  if (llvm::Error error = native::makeMachine(cpu, request.level).moveInto(machine_))
    return fail(BadCommandLine, llvm::toString(std::move(error)));
  module_ = native::makeModule(checker_.userFiles().front(), context_, *machine_);

  using Variables = lower::Options::Variables;
  lowered_ =
      lowering(program, *module_,
               {request.usesAllocas ? Variables::Alloca : Variables::Ssa, !request.isUnchecked});
  if (llvm::verifyModule(*module_, &llvm::errs()))
    return fail(InternalError,
                "the compiler made invalid IR; this is a fault in Sheer, not in your program");

  optimise(*module_, *machine_, request.level);
  if (!request.passes.empty())
    if (llvm::Error error = runPasses(*module_, *machine_, request.passes))
      return fail(BadCommandLine, llvm::toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error Pipeline::checkExterns() {
  for (const typed::Function* function : lowered_.externs)
    if (!Jit::hasHostSymbol(function->name))
      diagnostics.report(function->span, Message::UnknownSymbol, function->name);
  return checkpoint();
}

llvm::Error Pipeline::checkpoint() {
  if (!diagnostics.hasErrors())
    return llvm::Error::success();
  if (!request.isJson)
    renderText(diagnostics, llvm::errs());
  return fail(BadInput);
}

llvm::Error Pipeline::write(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable) const {
  std::vector<llvm::StringRef> sources = checker_.userFiles();
  sources.emplace_back(request.file);
  for (llvm::StringRef source : sources)
    if (llvm::sys::fs::is_regular_file(path) && llvm::sys::fs::equivalent(path, source))
      return fail(BadCommandLine,
                  "the output `" + path + "` is a source of this program; name another with `-o`");
  return writeOutput(path, bytes, isExecutable);
}

} // namespace sheer::driver
