// `run`, `test`, `trace`, `build` and `check`.

#include "codegen/jit/jit.h"
#include "codegen/native/link.h"
#include "driver/commands.h"
#include "driver/internal_error.h"
#include "driver/progress.h"
#include "frontend/source/render.h"
#include "frontend/source/stages.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/Path.h>

namespace sheer::driver {
namespace {

using llvm::CodeGenFileType;
using Use = Pipeline::Use;

using Compiler = llvm::function_ref<Pipeline::Objects()>;

llvm::Expected<void*> load(Pipeline& pipeline, Jit& jit, Compiler compile, llvm::StringRef entry) {
  Progress progress(pipeline.request.showsTimes);
  Pipeline::Objects objects = compile();
  if (!objects)
    return objects.takeError();
  StageTimer timer(Stage::Link);
  for (const std::string& object : *objects)
    if (llvm::Error error = jit.add(object))
      return error;
  return jit.find(entry);
}

llvm::Error runInJit(Pipeline& pipeline, Compiler compile, llvm::StringRef entry = "main") {
  Jit jit;
  llvm::Expected<void*> main = load(pipeline, jit, compile, entry);
  if (!main)
    return main.takeError();

  stopCatchingInternalErrors();
  std::vector<const char*> arguments{pipeline.request.file.c_str()};
  for (const std::string& argument : pipeline.request.programArguments)
    arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);
  reinterpret_cast<int (*)(int, const char**)>(*main)(static_cast<int>(arguments.size() - 1),
                                                      arguments.data());
  llvm_unreachable("`main` ends the process");
}

/// Text goes to standard output; a binary is named after its source, in the current folder.
std::string defaultOutput(const Request& request) {
  if (request.emit == Emit::Assembly || request.emit == Emit::Ir)
    return "-";
  std::string stem =
      request.code || request.file == "-" ? "program" : llvm::sys::path::stem(request.file).str();
  return stem + (request.emit == Emit::Object ? ".o" : request.emit == Emit::Bitcode ? ".bc" : "");
}

llvm::Expected<std::string> produce(Pipeline& pipeline) {
  Progress progress(pipeline.request.showsTimes);
  Emit emit = pipeline.request.emit;
  if (emit == Emit::Executable) {
    Pipeline::Objects objects = pipeline.compileForLinking(Use::Running);
    StageTimer timer(Stage::Link);
    return objects ? native::link(*objects) : objects.takeError();
  }
  llvm::Expected<Compilation> compilation =
      pipeline.compile(Use::Running, pipeline.request.options);
  if (!compilation)
    return compilation.takeError();
  Backend& backend = *compilation->backend;
  llvm::Module& module = backend.module();
  if (!pipeline.isIr())
    native::addRuntime(module);
  if (emit == Emit::Ir || emit == Emit::Bitcode)
    return captured([&](llvm::raw_ostream& out) {
      emit == Emit::Ir ? module.print(out, nullptr) : llvm::WriteBitcodeToFile(module, out);
    });
  if (llvm::Error error = requireMachine(*compilation))
    return error;
  return backend.emit(emit == Emit::Object ? CodeGenFileType::ObjectFile
                                           : CodeGenFileType::AssemblyFile);
}

llvm::Error compileAndRun(Pipeline& pipeline, Use use) {
  return runInJit(pipeline, [&] { return pipeline.compileForLinking(use); });
}

} // namespace

llvm::Error run(Pipeline& pipeline) {
  return compileAndRun(pipeline, Use::Running);
}

llvm::Error test(Pipeline& pipeline) {
  return compileAndRun(pipeline, Use::Testing);
}

llvm::Error runTraced(Pipeline& pipeline, const CodeOptions& options,
                      inspect::TraceOptions tracing) {
  llvm::Expected<Compilation> compilation = pipeline.compile(Use::Tracing, options);
  if (!compilation)
    return compilation.takeError();
  inspect::addTracing(compilation->subject, tracing);
  return runInJit(
      pipeline, [&] { return pipeline.emitForLinking(*compilation->backend); },
      pipeline.isIr() ? "main" : tracedEntry);
}

llvm::Error trace(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  return runTraced(pipeline, request.options,
                   {.steps = request.steps, .usesColour = isOutputColoured("")});
}

llvm::Error build(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  llvm::Expected<std::string> bytes = produce(pipeline);
  if (!bytes)
    return bytes.takeError();
  return pipeline.write(request.output.empty() ? defaultOutput(request) : request.output, *bytes,
                        request.emit == Emit::Executable);
}

llvm::Error check(Pipeline& pipeline) {
  llvm::Error result =
      pipeline.isIr() ? pipeline.lower(Use::Running, {}).takeError() : pipeline.check().takeError();
  if (!pipeline.request.isJson)
    return result;
  std::string json =
      captured([&](llvm::raw_ostream& out) { renderJson(pipeline.diagnostics, out); });
  return llvm::joinErrors(std::move(result), writeOutput("-", json));
}

} // namespace sheer::driver
