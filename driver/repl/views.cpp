// The commands that look inside a declaration or an expression, and run nothing.

#include "driver/repl/module_shape.h"
#include "driver/repl/repl.h"
#include "inspect/source_views.h"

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
    return type ? driver::writeOutput("-", type->name + "\n")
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
  options.level = view == View::Ir                                  ? 0
                  : view == View::OptimisedIr && options.level == 0 ? 2
                                                                    : options.level;
  driver::Backend backend(options, driver::Backend::Names::Kept);
  ownership::CheckedProgram program{{.functions = functions}};
  if (llvm::Error error =
          backend.lower("input", [&](llvm::Module& module, lower::Options lowering) {
            return lower::lowerFunctions(program, module, lowering);
          }))
    return error;
  // Otherwise the optimiser would take the session's variables for zeros.
  for (llvm::GlobalVariable* global : llvm::make_second_range(backend.lowered().globals))
    importAs(*global, global->getName().str());
  if (llvm::Error error = backend.optimise())
    return error;
  return driver::writeOutput("-", driver::captured([&](llvm::raw_ostream& out) {
                               view == View::Assembly ? backend.printAssembly(functions, out)
                                                      : backend.printIr(functions, out);
                             }));
}

} // namespace sheer::repl
