// `build`: an executable, a shared library, or one of the forms before them.

#include "codegen/native/link.h"
#include "driver/commands.h"
#include "driver/progress.h"
#include "frontend/source/stages.h"
#include "inspect/c_header.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/Path.h>

namespace sheer::driver {
namespace {

using llvm::CodeGenFileType;
using Use = Pipeline::Use;

/// Text goes to standard output; a binary is named after its source, in the current folder.
std::string defaultOutput(const Request& request) {
  std::string stem =
      request.code || request.file == "-" ? "program" : llvm::sys::path::stem(request.file).str();
  switch (request.emit) {
  case Emit::Executable: return stem;
  case Emit::Shared: return "lib" + stem + ".so";
  case Emit::Object: return stem + ".o";
  case Emit::Bitcode: return stem + ".bc";
  default: return "-";
  }
}

llvm::Expected<std::string> makeSharedLibrary(Pipeline& pipeline, const Backend& backend) {
  backend.checkExterns(pipeline.diagnostics);
  if (llvm::Error error = pipeline.checkpoint())
    return error;
  std::string object = backend.emit(CodeGenFileType::ObjectFile);
  StageTimer timer(Stage::Link);
  return native::linkSharedLibrary(object, pipeline.request.options.cFiles);
}

/// One module, with the runtime inside.
llvm::Expected<std::string> makeFromModule(Pipeline& pipeline) {
  Progress progress(pipeline.request.showsTimes);
  Emit emit = pipeline.request.emit;
  if (llvm::Error error = pipeline.isIr() ? llvm::Error::success() : pipeline.check().takeError())
    return error;
  const Program* program = pipeline.program();
  if (program && emit == Emit::Shared && program->exports.empty())
    return fail(BadInput, "a shared library needs an `export fn`, and this program has none");
  bool isLibrary = emit == Emit::Shared || (program && program->isLibrary());
  llvm::Expected<Compilation> compilation =
      pipeline.compile(isLibrary ? Use::Library : Use::Running, pipeline.request.options);
  if (!compilation)
    return compilation.takeError();
  Backend& backend = *compilation->backend;
  llvm::Module& module = backend.module();
  if (program)
    native::addRuntime(module);
  if (emit == Emit::Ir || emit == Emit::Bitcode)
    return captured([&](llvm::raw_ostream& out) {
      emit == Emit::Ir ? module.print(out, nullptr) : llvm::WriteBitcodeToFile(module, out);
    });
  if (llvm::Error error = requireMachine(*compilation))
    return error;
  if (emit == Emit::Shared)
    return makeSharedLibrary(pipeline, backend);
  return backend.emit(emit == Emit::Object ? CodeGenFileType::ObjectFile
                                           : CodeGenFileType::AssemblyFile);
}

llvm::Error writeHeader(Pipeline& pipeline) {
  if (llvm::Error error = pipeline.check().takeError())
    return error;
  return pipeline.write(pipeline.request.header, captured([&](llvm::raw_ostream& out) {
                          inspect::printCHeader(pipeline.program()->exports, out);
                        }));
}

} // namespace

llvm::Expected<std::string> makeExecutable(Pipeline& pipeline, Use use) {
  Progress progress(pipeline.request.showsTimes);
  const CodeOptions& options = pipeline.request.options;
  Pipeline::Objects objects = pipeline.compileForLinking(use);
  if (!objects)
    return objects.takeError();
  StageTimer timer(Stage::Link);
  return native::linkExecutable(*objects, options.cFiles, pipeline.mainSymbol(options));
}

llvm::Error build(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  std::string output = request.output.empty() ? defaultOutput(request) : request.output;
  if (output == request.header)
    return fail(BadCommandLine, "the header and the output need different names");
  bool isLinked = request.emit == Emit::Executable || request.emit == Emit::Shared;
  llvm::Expected<std::string> bytes = request.emit == Emit::Executable
                                          ? makeExecutable(pipeline, Use::Running)
                                          : makeFromModule(pipeline);
  if (!bytes)
    return bytes.takeError();
  if (llvm::Error error = request.header.empty() ? llvm::Error::success() : writeHeader(pipeline))
    return error;
  return pipeline.write(output, *bytes, isLinked);
}

} // namespace sheer::driver
