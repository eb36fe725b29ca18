#include "driver/pipeline.h"

#include "frontend/source/read_file.h"
#include "frontend/source/render.h"
#include "stdlib/embedded.h"

#include <llvm/Support/FileSystem.h>

namespace sheer::driver {

Pipeline::Pipeline(const Request& request)
    : request(request),
      backend(request.options, request.command == Command::Ir || request.emit != Emit::Executable
                                   ? Backend::Names::Kept
                                   : Backend::Names::Discarded),
      checker_(diagnostics, embedded::module) {}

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
  if (std::optional<ownership::CheckedProgram> checked =
          ownership::Analyser(checker_).analyse(std::move(program)))
    return std::move(*checked);
  return checkpoint();
}

llvm::Error Pipeline::compile(const ownership::CheckedProgram& program,
                              decltype(lower::lowerProgram)* lowering) {
  if (llvm::Error error = backend.lower(checker_.userFiles().front(),
                                        std::bind_front(lowering, std::cref(program))))
    return error;
  return backend.optimise();
}

llvm::Expected<std::string> Pipeline::emitForLinking() {
  backend.checkExterns(diagnostics);
  if (llvm::Error error = checkpoint())
    return error;
  return backend.emit(llvm::CodeGenFileType::ObjectFile);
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
