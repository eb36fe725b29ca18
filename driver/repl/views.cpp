// The commands that look inside a declaration or an expression, and run nothing.

#include "codegen/native/sharing.h"
#include "driver/repl/repl.h"
#include "inspect/assembly_view.h"
#include "inspect/ir_view.h"
#include "inspect/passes_view.h"
#include "inspect/source_views.h"
#include "inspect/terminal.h"

#include <llvm/ADT/ScopeExit.h>

namespace sheer::repl {

using driver::BadInput;
using driver::fail;
using typed::Function;

namespace {

/// `functions`, each followed by the lambdas that it makes.
std::vector<Function*> withLambdas(const std::vector<Function*>& functions) {
  std::vector<Function*> all;
  for (Function* function : functions) {
    all.push_back(function);
    for (Function* callee : function->callees)
      if (callee->is(Function::Kind::Lambda))
        llvm::append_range(all, withLambdas({callee}));
  }
  return all;
}

} // namespace

llvm::Error Repl::examine(Argument code,
                          llvm::function_ref<llvm::Error(const Session::Step&)> look) {
  llvm::scope_exit takeBack(
      [&, before = session_.journal().mark()] { session_.journal().undoTo(before); });
  std::optional<Session::Step> step = session_.add(nextInput(code), Session::Input::Examined);
  return step ? look(*step) : reportDiagnostics();
}

llvm::Error Repl::showType(Argument code) {
  // A generic function is no value until its type arguments are known.
  if (std::optional<Declaration> named = session_.find(code);
      named && named->function() && !named->function()->generics.empty())
    return driver::writeOutput("-", named->span().text().split('{').first.trim().str() + "\n");
  return examine(code, [](const Session::Step& step) {
    const Type* type = step.program.resultType;
    return type ? driver::writeOutput("-", llvm::to_string(*type) + "\n")
                : fail(BadInput, "only an expression has a type");
  });
}

llvm::Error Repl::showAst(Argument subject) {
  SourceFile source = nextInput(subject);
  session_.diagnostics.clear();
  std::unique_ptr<ast::File> tree = std::make_unique<ast::File>();
  if (std::optional<Declaration> named = session_.find(subject))
    tree->items = {named->method ? ast::Item{{named->span(), *named->method}} : *named->item};
  else
    tree = syntax::parseInput(source, session_.diagnostics);
  if (session_.diagnostics.hasErrors())
    return reportDiagnostics();
  return driver::writeOutput(
      "-", driver::captured([&](llvm::raw_ostream& out) { inspect::printAst(*tree, out); }));
}

llvm::Error Repl::show(Argument subject, View view) {
  std::optional<Declaration> named = session_.find(subject);
  if (!named || !named->function() || !session_.misfit(*named).empty())
    return examine(subject, [&](const Session::Step& step) {
      return showCode(step.program.ownFunctions(), view);
    });
  std::vector<Function*> instances = session_.instancesOf(*named);
  if (instances.empty())
    return fail(BadInput, "`" + subject + "` has no code" +
                              (named->function()->body ? " until it is called: it is generic"
                                                       : ": it is `extern`"));
  return showCode(withLambdas(instances), view);
}

llvm::Error Repl::showCode(const std::vector<Function*>& functions, View view) {
  if (functions.empty())
    return llvm::Error::success();
  driver::CodeOptions options = options_;
  if (view == View::Ir || view == View::Explained)
    options.level = 0;
  else if (view != View::Assembly && options.level == 0)
    options.level = 2;
  driver::Backend backend(options, driver::Backend::Names::Kept);
  ownership::CheckedProgram program{{.functions = functions}};
  if (llvm::Error error =
          backend.lower("input", [&](llvm::Module& module, lower::Options lowering) {
            return lower::lowerFunctions(program, module, std::move(lowering));
          }))
    return error;
  // Otherwise the optimiser would take the session's variables for zeros.
  for (llvm::GlobalVariable* global : llvm::make_second_range(backend.lowered().globals))
    native::importAs(*global, global->getName().str());
  inspect::Subject subject = backend.subject(functions);
  auto print = [](llvm::function_ref<void(llvm::raw_ostream&)> printer) {
    return driver::writeOutput("-", driver::captured(printer, driver::isOutputColoured("-")));
  };
  if (view == View::Passes) {
    auto changes =
        inspect::watchPasses(subject, [&](auto* callbacks) { return backend.optimise(callbacks); });
    return changes
               ? print([&](llvm::raw_ostream& out) { inspect::printPasses(*changes, false, out); })
               : changes.takeError();
  }
  if (llvm::Error error = backend.optimise())
    return error;
  inspect::Rows rows = view == View::Assembly ? inspect::listAssembly(subject, *backend.machine())
                       : view == View::Explained ? inspect::listEachFunction(subject)
                                                 : inspect::listIr(subject);
  return print([&](llvm::raw_ostream& out) {
    inspect::printRows(rows, out, false, view == View::Assembly ? "#" : ";");
  });
}

llvm::Error Repl::trace(Argument code) {
  llvm::scope_exit takeBack(
      [&, before = session_.journal().mark()] { session_.journal().undoTo(before); });
  std::optional<Session::Step> step = session_.add(nextInput(code), Session::Input::Typed);
  if (!step)
    return reportDiagnostics();
  llvm::Expected<Loader::Entry> entry = loader_.loadTraced(
      *step, options_,
      {.steps = driver::defaultSteps, .usesColour = driver::isOutputColoured("-")});
  if (!entry)
    return llvm::joinErrors(reportDiagnostics(), entry.takeError());
  Executor::Outcome outcome = executor_.tryOut(*entry);
  return outcome.kind == Executor::Outcome::Kind::Failed ? fail(BadInput, outcome.message)
                                                         : llvm::Error::success();
}

} // namespace sheer::repl
