// The views that print text, and `graph`.

#include "driver/commands.h"
#include "inspect/assembly_view.h"
#include "inspect/graph.h"
#include "inspect/ir_view.h"
#include "inspect/passes_view.h"
#include "inspect/source_views.h"
#include "inspect/terminal.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/Support/Path.h>

namespace sheer::driver {
namespace {

using Use = Pipeline::Use;

llvm::Error show(Pipeline& pipeline, llvm::function_ref<void(llvm::raw_ostream&)> print) {
  const std::string& path = pipeline.request.output;
  return pipeline.write(path, captured(print, isOutputColoured(path)));
}

/// Compiles the input for viewing, and shows what `print` makes of it.
llvm::Error showCompiled(Pipeline& pipeline, bool needsMachine,
                         llvm::function_ref<void(const Compilation&, llvm::raw_ostream&)> print) {
  llvm::Expected<Compilation> compilation = pipeline.compile(
      pipeline.request.showsSource ? Use::ViewingLines : Use::Viewing, pipeline.request.options);
  if (!compilation)
    return compilation.takeError();
  if (llvm::Error error = needsMachine ? requireMachine(*compilation) : llvm::Error::success())
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) { print(*compilation, out); });
}

llvm::Error showTypedAst(Pipeline& pipeline) {
  llvm::Expected<std::vector<typed::Function*>> functions = pipeline.check();
  if (!functions)
    return functions.takeError();
  return show(pipeline, [&](llvm::raw_ostream& out) {
    llvm::interleave(
        *functions, out,
        [&](const typed::Function* function) { inspect::printTypedTree(*function, out); }, "\n");
  });
}

} // namespace

llvm::Error requireMachine(const Compilation& compilation) {
  if (compilation.backend->machine())
    return llvm::Error::success();
  return fail(BadInput, "there is no code generator for `" +
                            compilation.backend->module().getTargetTriple().str() +
                            "`; choose one with `--target`");
}

llvm::Error showTokens(Pipeline& pipeline) {
  const SourceFile& file = pipeline.file();
  if (pipeline.isIr() && file.text().contains('\0'))
    return fail(BadInput, "bitcode has no tokens; `sheer ir` shows it as text");
  std::vector<syntax::Token> tokens =
      pipeline.isIr() ? inspect::tokeniseIr(file) : syntax::tokenise(file, pipeline.diagnostics);
  if (llvm::Error error = pipeline.checkpoint())
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) { inspect::printTokens(tokens, out); });
}

llvm::Error showAst(Pipeline& pipeline) {
  if (pipeline.isIr())
    return showCompiled(pipeline, false, [](const Compilation& ir, llvm::raw_ostream& out) {
      inspect::printIrTree(ir.subject, out);
    });
  if (pipeline.request.isTyped)
    return showTypedAst(pipeline);
  std::unique_ptr<ast::File> tree = syntax::parse(pipeline.file(), pipeline.diagnostics);
  if (llvm::Error error = pipeline.checkpoint())
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) { inspect::printAst(*tree, out); });
}

llvm::Error showIr(Pipeline& pipeline) {
  using enum inspect::IrOptions::Detail;
  const Request& request = pipeline.request;
  inspect::IrOptions options{request.isRaw       ? Raw
                             : !request.explains ? Tidy
                             : pipeline.isIr()   ? AsWritten
                                                 : WithTarget,
                             request.explains};
  return showCompiled(pipeline, false, [&](const Compilation& compilation, llvm::raw_ostream& out) {
    inspect::printRows(inspect::listIr(compilation.subject, options), out, request.showsSource);
  });
}

llvm::Error showPasses(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  llvm::Expected<Compilation> compilation =
      pipeline.lower(request.showsRemarks ? Use::ViewingLines : Use::Viewing, request.options);
  if (!compilation)
    return compilation.takeError();
  auto optimise = [&](llvm::PassInstrumentationCallbacks* callbacks) {
    return compilation->backend->optimise(callbacks);
  };
  if (request.showsRemarks) {
    llvm::Expected<inspect::Remarks> remarks =
        inspect::collectRemarks(compilation->subject, optimise);
    return remarks ? show(pipeline,
                          [&](llvm::raw_ostream& out) {
                            inspect::printRemarks(compilation->subject, *remarks, out);
                          })
                   : remarks.takeError();
  }
  llvm::Expected<std::vector<inspect::PassChange>> changes =
      inspect::watchPasses(compilation->subject, optimise);
  return changes ? show(pipeline,
                        [&](llvm::raw_ostream& out) {
                          inspect::printPasses(*changes, request.isSummary, out);
                        })
                 : changes.takeError();
}

llvm::Error showMir(Pipeline& pipeline) {
  using enum inspect::MirStage;
  const std::string& after = pipeline.request.after;
  std::vector stages = after.empty() ? std::vector{Selected, Allocated}
                                     : std::vector{after == "isel" ? Selected : Allocated};
  return showCompiled(pipeline, true, [&](const Compilation& compilation, llvm::raw_ostream& out) {
    inspect::printRows(
        inspect::listMir(compilation.subject, *compilation.backend->machine(), stages), out,
        pipeline.request.showsSource);
  });
}

llvm::Error showAssembly(Pipeline& pipeline) {
  return showCompiled(pipeline, true, [&](const Compilation& compilation, llvm::raw_ostream& out) {
    llvm::TargetMachine& machine = *compilation.backend->machine();
    inspect::printRows(inspect::listAssembly(compilation.subject, machine), out,
                       pipeline.request.showsSource, machine.getMCAsmInfo()->getCommentString());
  });
}

llvm::Error showGraph(Pipeline& pipeline) {
  using enum inspect::GraphKind;
  const Request& request = pipeline.request;
  llvm::StringRef format = llvm::sys::path::extension(request.output).substr(1);
  if (!llvm::is_contained({"", "dot", "gv", "svg", "png"}, format))
    return fail(BadCommandLine, "a graph is written as `.svg`, `.png` or `.dot`");
  llvm::Expected<Compilation> compilation = pipeline.compile(Use::Viewing, request.options);
  if (!compilation)
    return compilation.takeError();
  inspect::GraphKind kind = request.graph == "cfg"   ? ControlFlow
                            : request.graph == "dom" ? Dominators
                            : request.graph == "dag" ? DataFlow
                                                     : Calls;
  llvm::Expected<std::string> graph =
      inspect::describeGraph(compilation->subject, kind, request.block);
  if (graph && (format == "svg" || format == "png"))
    graph = inspect::drawGraph(*graph, format);
  return graph ? pipeline.write(request.output, *graph) : graph.takeError();
}

} // namespace sheer::driver
