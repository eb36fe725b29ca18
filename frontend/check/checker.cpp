// The order of checking: a module's declarations, then its top-level code, which gives the globals
// their types, and last the bodies of functions, from a work list that grows as instances are
// needed.

#include "frontend/check/checker.h"

#include "frontend/check/body_checker.h"
#include "frontend/source/limits.h"
#include "frontend/source/stages.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer {

using typed::Function;

namespace {

/// Drops the top-level statements that the initialiser of no global depends on.
void keepOnlyInitialisers(Function& topLevel,
                          const std::vector<std::vector<const typed::Variable*>>& namedBy) {
  typed::Exprs& statements = topLevel.body->as<typed::Block>()->statements;
  llvm::DenseSet<const typed::Variable*> needed;
  for (size_t index = statements.size(); index-- > 0;) {
    const auto* let = statements[index]->as<typed::Let>();
    if (let && llvm::any_of(let->pattern->variables(), [&](const typed::Variable* variable) {
          return variable->isGlobal || needed.contains(variable);
        }))
      needed.insert_range(namedBy[index]);
    else
      statements[index] = nullptr;
  }
  std::erase(statements, nullptr);
}

/// A function that lacks its `->` or its `self` makes its calls wrong too. Those may be checked
/// before its body shows the cause, so their errors are dropped afterwards.
void dropEchoes(Diagnostics& diagnostics) {
  bool lacksResult = false;
  bool lacksSelf = false;
  for (const Diagnostic& error : diagnostics.since(0)) {
    lacksResult |= error.message == Message::ReturnsNothing;
    lacksSelf |= error.message == Message::UnknownName && error.span.text() == "self";
  }
  diagnostics.dropIf([&](const Diagnostic& error) {
    return (lacksResult && error.text.contains("`()`")) ||
           (lacksSelf && error.message == Message::NotAMethod);
  });
}

} // namespace

std::vector<Function*> Program::ownFunctions() const {
  std::vector<Function*> own;
  llvm::copy_if(functions, std::back_inserter(own), [](const Function* function) {
    return function->body && !function->isInLibrary() && !function->isEmptyTopLevel();
  });
  std::ranges::sort(own, {}, [](const Function* function) {
    return std::tuple(function->is(Function::Kind::TopLevel), function->span.file->name(),
                      function->span.begin, llvm::StringRef(function->name));
  });
  return own;
}

std::vector<llvm::StringRef> Checker::userFiles() const {
  std::vector<llvm::StringRef> names;
  for (const SourceFile& file : files_)
    if (!file.isLibrary())
      names.push_back(file.name());
  return names;
}

Program Checker::check(SourceFile file, Purpose purpose) {
  load("", std::move(file));
  if (!hasSyntaxErrors_)
    checkRequests();
  dropEchoes(diagnostics);
  usage.report(warnings);
  warnings.dropIf([](const Diagnostic& warning) { return warning.span.file->isLibrary(); });
  if (purpose == Purpose::Test && !diagnostics.hasErrors())
    keepOnlyInitialisers(*program_.initialisers.back(), namedByStatement_);
  return std::exchange(program_, {});
}

/// Checks what a user's module declares, whether or not anything uses it.
void Checker::checkDeclaration(Module& module, const Declaration& declaration,
                               const Entity& entity) {
  if (auto* function = as<FunctionDecl>(entity))
    checkSignature(*function);
  else if (auto* constant = as<ConstDecl>(entity))
    BodyChecker::checkConstant(*this, *constant);
  else if (const auto* record = as<const RecordDecl>(entity))
    validated(typeNamedBy(entity, {}), record->syntax->name);
  else if (auto* alias = as<AliasDecl>(entity))
    typeNamedBy(entity, alias->syntax->name);

  if (const auto* test = declaration.item->as<ast::Test>(); test && module.name.empty()) {
    Function* function = makeFunction(Function::Kind::Test, test->title, declaration.span());
    addRequest({function, test->body, {&module}});
    program_.tests.push_back(function);
  }
}

void Checker::checkMain(Module& module) {
  auto* main = as<FunctionDecl>(module.members.lookup("main").entity);
  if (!main || !main->isMain())
    return;
  const Type* type = signature(*main);
  if (type->parameters().empty() && main->generics.empty() && main->syntax->body &&
      (type->result()->isUnit() || type->result() == types.i64))
    program_.main = instantiate(*main, {}, main->syntax->name);
  else if (!type->hasError)
    diagnostics.report(main->syntax->name, Message::BadMain);
}

void Checker::checkTopLevel(Module& module, const Extension& source) {
  module.statements = source.statements;
  bool hasMain = module.members.contains("main");
  std::string name = module.name.empty() && !hasMain ? "main" : module.qualify("top.level");
  const ast::Node* first = source.statements.empty() ? source.result : source.statements.front();
  Span start = first ? first->span : Span{module.file};
  Function* function = makeFunction(Function::Kind::TopLevel, name, start);
  WorkingOn working(function->name, start);
  BodyChecker body(*this, {&module}, *function);
  namedByStatement_ = body.checkTopLevel(source.statements);
  if (source.result)
    program_.resultType = body.addResult(*source.result, source.returnsResult);
  program_.initialisers.push_back(function);
}

/// What one generic instance asks for is checked next. So a recursion that makes ever larger types
/// reaches the limit on their size at once, however many ways it branches.
void Checker::addRequest(Request request) {
  bool isNext = request.parent && !request.parent->environment.typeArguments.empty();
  waiting_.insert(isNext ? waiting_.begin() : waiting_.end(),
                  &requests_.emplace_back(std::move(request)));
}

void Checker::checkRequests() {
  while (!waiting_.empty() && !isOverLimit_) {
    const Request& request = *waiting_.front();
    waiting_.pop_front();
    currentRequest_ = &request;
    WorkingOn working(request.function->name, request.function->span);
    size_t errorsBefore = diagnostics.count();
    BodyChecker(*this, request.environment, *request.function).checkFunction(*request.body);
    explainErrors(errorsBefore, request);
  }
  currentRequest_ = nullptr;
}

/// Ties the errors in a generic instance to the user's call that asked for it, and those in the
/// default of a field to the function that needs it.
void Checker::explainErrors(size_t errorsBefore, const Request& request) {
  for (Diagnostic& diagnostic : diagnostics.since(errorsBefore))
    diagnostic.cause = request.function->span;
  if (request.environment.typeArguments.empty() || diagnostics.count() == errorsBefore)
    return;
  const Request* asked = &request;
  while (asked->use.file->isLibrary() && asked->parent)
    asked = asked->parent;
  const Request* first = asked;
  while (first->parent && !first->parent->environment.typeArguments.empty())
    first = first->parent;
  const std::string& name = asked->function->name;
  for (Diagnostic& diagnostic : diagnostics.since(errorsBefore)) {
    if (diagnostic.span.file->isLibrary())
      diagnostic = {diagnostic.message, asked->use,
                    llvm::formatv("`{0}` cannot be used: {1}", name, diagnostic.text)};
    else if (!isOverLimit_)
      diagnostic.label(asked->use, "this asks for `" + name + "`");
    diagnostic.cause = first->use;
  }
}

Function* Checker::makeFunction(Function::Kind kind, std::string name, Span span) {
  Function& function = functions_.emplace_back(Function{kind, std::move(name), span});
  function.result = types.unit;
  program_.functions.push_back(&function);
  return &function;
}

void Checker::reportLimit(Span where, llvm::StringRef what, const std::string& limit) {
  if (!std::exchange(isOverLimit_, true))
    diagnostics.report(where, Message::OverLimit, what, limit);
}

bool Checker::countExpansion(Span where) {
  if (++expansions_ > limits::defaultValues)
    reportLimit(where, "the number of default values", std::to_string(limits::defaultValues));
  return !isOverLimit_;
}

bool Checker::checkDepth(Span where) {
  // Twice the limit on syntax, which leaves room for constants and types that refer to each other.
  if (depth > 2 * limits::nesting)
    reportLimit(where, "the nesting here", counted(limits::nesting, "level"));
  return !isOverLimit_;
}

void reportRepeats(llvm::ArrayRef<Span> names, Diagnostics& diagnostics) {
  llvm::StringMap<Span> seen;
  for (Span name : names)
    if (auto [first, isNew] = seen.try_emplace(name.text(), name); !isNew && name.text() != "_")
      diagnostics.report(name, Message::DeclaredTwice, name.text())
          .label(first->second, "first declared here");
}

} // namespace sheer
