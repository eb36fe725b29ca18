// `run`, `test`, `build` and `check`.

#include "codegen/jit/jit.h"
#include "codegen/native/link.h"
#include "driver/commands.h"
#include "frontend/source/render.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/Path.h>

namespace sheer::driver {
namespace {

using llvm::CodeGenFileType;

llvm::Error runInJit(Pipeline& pipeline) {
  llvm::Expected<std::string> object = pipeline.emitForLinking();
  if (!object)
    return object.takeError();
  Jit jit;
  if (llvm::Error error = jit.add(*object))
    return error;
  llvm::Expected<void*> main = jit.find("main");
  if (!main)
    return main.takeError();

  std::vector<const char*> arguments{pipeline.request.file.c_str()};
  for (const std::string& argument : pipeline.request.programArguments)
    arguments.push_back(argument.c_str());
  reinterpret_cast<int (*)(int, const char**)>(*main)(static_cast<int>(arguments.size()),
                                                      arguments.data());
  llvm_unreachable("the runtime ends the process");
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
  Emit emit = pipeline.request.emit;
  if (emit == Emit::Executable) {
    llvm::Expected<std::string> object = pipeline.emitForLinking();
    return object ? native::link(*object) : object.takeError();
  }
  llvm::Module& module = pipeline.backend.module();
  native::addRuntime(module);
  if (emit == Emit::Object || emit == Emit::Assembly)
    return pipeline.backend.emit(emit == Emit::Object ? CodeGenFileType::ObjectFile
                                                      : CodeGenFileType::AssemblyFile);
  return captured([&](llvm::raw_ostream& out) {
    emit == Emit::Ir ? module.print(out, nullptr) : llvm::WriteBitcodeToFile(module, out);
  });
}

} // namespace

llvm::Error run(Pipeline& pipeline) {
  llvm::Expected<ownership::CheckedProgram> program = pipeline.check();
  if (!program)
    return program.takeError();
  if (llvm::Error error = pipeline.compile(*program, lower::lowerProgram))
    return error;
  return runInJit(pipeline);
}

llvm::Error test(Pipeline& pipeline) {
  llvm::Expected<ownership::CheckedProgram> program = pipeline.check();
  if (!program)
    return program.takeError();
  if (llvm::Error error = applyOnly(pipeline.request, program->tests, "test"))
    return error;
  if (llvm::Error error = pipeline.compile(*program, lower::lowerTests))
    return error;
  return runInJit(pipeline);
}

llvm::Error build(Pipeline& pipeline) {
  llvm::Expected<ownership::CheckedProgram> program = pipeline.check();
  if (!program)
    return program.takeError();
  if (llvm::Error error = pipeline.compile(*program, lower::lowerProgram))
    return error;
  llvm::Expected<std::string> bytes = produce(pipeline);
  if (!bytes)
    return bytes.takeError();
  const Request& request = pipeline.request;
  return pipeline.write(request.output.empty() ? defaultOutput(request) : request.output, *bytes,
                        request.emit == Emit::Executable);
}

llvm::Error check(Pipeline& pipeline) {
  llvm::Error result = pipeline.check().takeError();
  if (!pipeline.request.isJson)
    return result;
  std::string json =
      captured([&](llvm::raw_ostream& out) { renderJson(pipeline.diagnostics, out); });
  return llvm::joinErrors(std::move(result), writeOutput("-", json));
}

} // namespace sheer::driver
