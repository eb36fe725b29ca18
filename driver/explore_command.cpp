// `explore`: compiles the program once for each pane of the page.

#include "codegen/native/memory_file.h"
#include "driver/commands.h"
#include "inspect/assembly_view.h"
#include "inspect/explorer.h"
#include "inspect/ir_view.h"
#include "inspect/source_views.h"

#include <sys/wait.h>
#include <unistd.h>

namespace sheer::driver {
namespace {

using inspect::Explorer;
using Use = Pipeline::Use;

/// The options that give unoptimised IR, with stack slots or with phi nodes.
CodeOptions unoptimised(const Pipeline& pipeline, bool usesAllocas) {
  CodeOptions options = pipeline.request.options;
  options.level = 0;
  options.usesAllocas = usesAllocas;
  options.passes = pipeline.isIr() && !usesAllocas ? "mem2reg" : "";
  return options;
}

void addIr(Explorer& explorer, llvm::StringRef key, llvm::StringRef title,
           const inspect::Subject& subject) {
  explorer.addPane(key, title, "ir", subject, inspect::listEachFunction(subject));
}

void addSyntaxTree(Explorer& explorer, Pipeline& pipeline) {
  std::vector<typed::Function*> functions = llvm::cantFail(pipeline.check());
  std::unique_ptr<ast::File> tree = syntax::parse(pipeline.file(), pipeline.diagnostics);
  explorer.addPane("ast", "Syntax tree", "tree",
                   [&](size_t position) { return inspect::listAst(*tree, *functions[position]); });
}

llvm::Error addOptimised(Explorer& explorer, Pipeline& pipeline) {
  llvm::Expected<Compilation> watched = pipeline.lower(Use::Viewing, pipeline.request.options);
  if (!watched)
    return watched.takeError();
  auto changes = inspect::watchPasses(
      watched->subject, [&](auto* callbacks) { return watched->backend->optimise(callbacks); });
  if (!changes)
    return changes.takeError();
  explorer.addPasses(watched->subject, *changes);

  Compilation optimised =
      llvm::cantFail(pipeline.compile(Use::ViewingLines, pipeline.request.options));
  addIr(explorer, "optimised", "Optimised IR", optimised.subject);
  if (llvm::TargetMachine* machine = optimised.backend->machine())
    explorer.addPane("assembly", "Assembly", "asm", optimised.subject,
                     inspect::listAssembly(optimised.subject, *machine));
  return llvm::Error::success();
}

/// The program ends its process, so it runs in a child.
llvm::Error addTrace(Explorer& explorer, Pipeline& pipeline) {
  int status = 0;
  std::string recording = native::MemoryFile().capture([&] {
    pid_t child = fork();
    if (child == 0)
      _exit(report(runTraced(pipeline, unoptimised(pipeline, false),
                             {.steps = pipeline.request.steps, .isRecorded = true})));
    waitpid(child, &status, 0);
  });
  if (recording.empty() && status != 0)
    return fail(BadInput, "the program could not be traced");
  explorer.addTrace(recording);
  return llvm::Error::success();
}

} // namespace

llvm::Error explore(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  llvm::Expected<Compilation> phis =
      pipeline.compile(Use::ViewingLines, unoptimised(pipeline, false));
  if (!phis)
    return phis.takeError();
  Explorer explorer(pipeline.file(), phis->subject, "-O" + std::to_string(request.options.level),
                    !pipeline.isIr());
  if (!pipeline.isIr())
    addSyntaxTree(explorer, pipeline);
  if (!pipeline.binary())
    addIr(explorer, "alloca", pipeline.isIr() ? "IR as it is given" : "IR with stack slots",
          llvm::cantFail(pipeline.compile(Use::ViewingLines, unoptimised(pipeline, true))).subject);
  addIr(explorer, "ssa", pipeline.binary() ? "Lifted IR" : "IR with phi nodes", phis->subject);
  explorer.addGraphs(phis->subject);

  if (llvm::Error error = addOptimised(explorer, pipeline))
    return error;
  if (llvm::Error error = request.isTraced ? addTrace(explorer, pipeline) : llvm::Error::success())
    return error;
  return pipeline.write(request.output, explorer.page());
}

} // namespace sheer::driver
