#include "codegen/native/link.h"
#include "driver/commands.h"
#include "driver/internal_error.h"
#include "driver/repl/repl.h"
#include "stdlib/runtime/runtime.h"

#include <llvm/Support/Parallel.h>

#include <cstdlib>
#include <pthread.h>

namespace sheer::driver {
namespace {

llvm::Error dispatch(Pipeline& pipeline) {
  if (llvm::Error error = pipeline.open())
    return error;
  switch (pipeline.request.command) {
  case Command::Run: return run(pipeline);
  case Command::Build: return build(pipeline);
  case Command::Check: return check(pipeline);
  case Command::Test: return test(pipeline);
  case Command::Tokens: return showTokens(pipeline);
  case Command::Ast: return showAst(pipeline);
  case Command::Ir: return showIr(pipeline);
  case Command::Passes: return showPasses(pipeline);
  case Command::Trace: return trace(pipeline);
  case Command::Graph: return showGraph(pipeline);
  case Command::Mir: return showMir(pipeline);
  case Command::Assembly: return showAssembly(pipeline);
  case Command::Explore: return explore(pipeline);
  case Command::Disassemble: return disassemble(pipeline);
  case Command::Lift: return showLifted(pipeline);
  default: llvm_unreachable("this command has no pipeline");
  }
}

int runRepl(const Request& request) {
  if (llvm::Error error = native::loadIntoProcess(request.options.cFiles))
    return report(std::move(error));
  return repl::Repl(request.options).run(request.file);
}

void configureThreads(unsigned count) {
  llvm::parallel::strategy = llvm::hardware_concurrency(count);
  // They recurse as deeply as this one.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, runtime::stackBytes);
  pthread_setattr_default_np(&attributes);
}

void perform(void* argument) {
  Request& request = *static_cast<Request*>(argument);
  catchInternalErrors();
  chooseColour(request.usesColour);
  configureThreads(request.threads);
  if (llvm::Error error =
          native::findCFiles(request.cPaths, request.libraries, request.libraryFolders)
              .moveInto(request.options.cFiles))
    std::_Exit(report(std::move(error)));
  if (request.command == Command::Repl)
    std::_Exit(runRepl(request));
  if (request.command == Command::Format || request.command == Command::LanguageServer)
    std::_Exit(report(request.command == Command::Format ? format(request) : serveEditor()));
  Pipeline pipeline(request);
  // All output is written by now, and taking the trees and LLVM apart would only cost time.
  std::_Exit(report(dispatch(pipeline)));
}

} // namespace
} // namespace sheer::driver

int main(int argc, char** argv) {
  using namespace sheer::driver;
  chooseColour(std::nullopt);
  std::variant<Request, Status> parsed = parseCommandLine({argv + 1, argv + argc});
  if (const auto* status = std::get_if<Status>(&parsed))
    return *status;
  // Every stage recurses on the tree, which may be thousands of levels deep.
  sheer::runtime::sheer_call_on_large_stack(perform, std::get_if<Request>(&parsed));
}
