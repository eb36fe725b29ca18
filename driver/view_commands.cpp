// `tokens`, `ast` and `ir`.

#include "driver/commands.h"
#include "inspect/source_views.h"

namespace sheer::driver {
namespace {

/// `push` is `Stack[int].push` too, and `largest` is every `largest[T]`.
bool isCalled(const typed::Function& function, llvm::StringRef name) {
  return function.name == name ||
         (function.is(typed::Function::Kind::Named) && function.span.text() == name);
}

llvm::Error show(Pipeline& pipeline, llvm::function_ref<void(llvm::raw_ostream&)> print) {
  return pipeline.write(pipeline.request.output, captured(print));
}

llvm::Error showTypedAst(Pipeline& pipeline) {
  llvm::Expected<ownership::CheckedProgram> program = pipeline.check();
  if (!program)
    return program.takeError();
  std::vector<typed::Function*> functions = program->ownFunctions();
  if (llvm::Error error = applyOnly(pipeline.request, functions, "function"))
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) {
    llvm::interleave(
        functions, out,
        [&](const typed::Function* function) { inspect::printTypedTree(*function, out); }, "\n");
  });
}

} // namespace

llvm::Error applyOnly(const Request& request, std::vector<typed::Function*>& functions,
                      llvm::StringRef noun) {
  for (const std::string& name : request.only) {
    if (llvm::any_of(functions,
                     [&](const typed::Function* function) { return isCalled(*function, name); }))
      continue;
    std::vector<llvm::StringRef> names;
    for (const typed::Function* function : functions)
      names.emplace_back(function->name);
    return fail(BadCommandLine, "there is no " + noun + " `" + name + "`" +
                                    (names.empty() ? "" : "; there is " + listOf(names)));
  }
  if (!request.only.empty())
    std::erase_if(functions, [&](const typed::Function* function) {
      return llvm::none_of(request.only,
                           [&](const std::string& name) { return isCalled(*function, name); });
    });
  return llvm::Error::success();
}

llvm::Error showTokens(Pipeline& pipeline) {
  llvm::Expected<SourceFile> file = pipeline.read();
  if (!file)
    return file.takeError();
  std::vector<syntax::Token> tokens = syntax::tokenise(*file, pipeline.diagnostics);
  if (llvm::Error error = pipeline.checkpoint())
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) { inspect::printTokens(tokens, out); });
}

llvm::Error showAst(Pipeline& pipeline) {
  if (pipeline.request.isTyped)
    return showTypedAst(pipeline);
  llvm::Expected<SourceFile> file = pipeline.read();
  if (!file)
    return file.takeError();
  std::unique_ptr<ast::File> tree = syntax::parse(*file, pipeline.diagnostics);
  if (llvm::Error error = pipeline.checkpoint())
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) { inspect::printAst(*tree, out); });
}

llvm::Error showIr(Pipeline& pipeline) {
  llvm::Expected<ownership::CheckedProgram> program = pipeline.check();
  if (!program)
    return program.takeError();
  std::vector<typed::Function*> functions = program->ownFunctions();
  if (llvm::Error error = applyOnly(pipeline.request, functions, "function"))
    return error;
  if (llvm::Error error = pipeline.compile(*program, lower::lowerFunctions))
    return error;
  return show(pipeline, [&](llvm::raw_ostream& out) {
    pipeline.request.isRaw ? pipeline.backend.module().print(out, nullptr)
                           : pipeline.backend.printIr(functions, out);
  });
}

} // namespace sheer::driver
