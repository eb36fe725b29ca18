// `run`, `test`, `trace` and `check`.

#include "codegen/jit/jit.h"
#include "codegen/native/link.h"
#include "codegen/native/memory_file.h"
#include "driver/commands.h"
#include "driver/internal_error.h"
#include "driver/progress.h"
#include "frontend/source/render.h"
#include "frontend/source/stages.h"

#include <cstring>
#include <unistd.h>

namespace sheer::driver {
namespace {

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

std::vector<const char*> argumentsOf(const Request& request) {
  std::vector<const char*> arguments{request.file.c_str()};
  for (const std::string& argument : request.programArguments)
    arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);
  return arguments;
}

llvm::Error runInJit(Pipeline& pipeline, Compiler compile, const CodeOptions& options) {
  Jit jit;
  if (llvm::Error error = options.isDebugged ? jit.showToDebuggers() : llvm::Error::success())
    return error;
  // `perf record` sets this for what it runs.
  if (options.isDebugged || getenv("PERF_BUILDID_DIR"))
    jit.showToProfilers();
  llvm::Expected<void*> main = load(pipeline, jit, compile, pipeline.mainSymbol(options));
  if (!main)
    return main.takeError();

  stopCatchingInternalErrors();
  std::vector<const char*> arguments = argumentsOf(pipeline.request);
  reinterpret_cast<int (*)(int, const char**)>(*main)(static_cast<int>(arguments.size() - 1),
                                                      arguments.data());
  llvm_unreachable("`main` ends the process");
}

/// Only the system's loader does all that C code may rely on: its constructors, thread-local
/// variables, and calls of `export`s.
llvm::Error runAsExecutable(Pipeline& pipeline, Use use) {
  llvm::Expected<std::string> bytes = makeExecutable(pipeline, use);
  if (!bytes)
    return bytes.takeError();
  native::MemoryFile executable(*bytes);
  execv(executable.path(), const_cast<char* const*>(argumentsOf(pipeline.request).data()));
  return fail(BadInput, llvm::Twine("cannot start the program: ") + strerror(errno));
}

llvm::Error compileAndRun(Pipeline& pipeline, Use use) {
  const CodeOptions& options = pipeline.request.options;
  if (!options.cFiles.empty())
    return runAsExecutable(pipeline, use);
  return runInJit(pipeline, [&] { return pipeline.compileForLinking(use); }, options);
}

} // namespace

llvm::Error run(Pipeline& pipeline) {
  return compileAndRun(pipeline, Use::Running);
}

llvm::Error test(Pipeline& pipeline) {
  return compileAndRun(pipeline, Use::Testing);
}

llvm::Error runTraced(Pipeline& pipeline, CodeOptions options, inspect::TraceOptions tracing) {
  // A trace has the names that the other views have.
  options.mainSymbol = renamedMain;
  if (llvm::Error error = native::loadIntoProcess(options.cFiles))
    return error;
  llvm::Expected<Compilation> compilation = pipeline.compile(Use::Tracing, options);
  if (!compilation)
    return compilation.takeError();
  inspect::addTracing(compilation->subject, tracing);
  return runInJit(
      pipeline, [&] { return pipeline.emitForLinking(*compilation->backend); }, options);
}

llvm::Error trace(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  return runTraced(pipeline, request.options,
                   {.steps = request.steps, .usesColour = isOutputColoured("")});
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
