#include "frontend/session/session.h"

#include "frontend/syntax/parse.h"

namespace sheer {
namespace {

/// Whether `where` is in `declaration`, or in the head of the `impl` that it belongs to.
bool concerns(const Declaration& declaration, Span where) {
  const auto* impl = declaration.item->as<ast::Impl>();
  return declaration.span().contains(where) || (impl && impl->type->span.contains(where));
}

/// Whether `result`, which ends an input, is written as a statement that a file could have.
bool isStatement(const ast::Node& result) {
  const auto* unary = result.as<ast::Unary>();
  bool hasEffect =
      result.as<ast::Call>() || result.as<ast::Unwrap>() || (unary && unary->op == UnaryOp::Try);
  return hasEffect && result.span.file->text().substr(result.span.end).ltrim().starts_with(";");
}

Checker::Extension codeOf(const ast::File& tree, Session::Input kind) {
  Checker::Extension code{.returnsResult = kind == Session::Input::Examined};
  for (const ast::Item& item : tree.items)
    if (const auto* statement = item.as<ast::Statement>())
      code.statements.push_back(statement->node);
  if (tree.result && !code.returnsResult && isStatement(*tree.result))
    code.statements.push_back(tree.result);
  else
    code.result = tree.result;
  return code;
}

std::vector<std::string> variablesDeclaredBy(llvm::ArrayRef<const ast::Node*> statements) {
  std::vector<std::string> names;
  for (const ast::Node* statement : statements)
    if (const auto* let = statement->as<ast::Let>())
      for (Span name : ast::namesIn(*let->pattern))
        names.emplace_back(name.text());
  return names;
}

} // namespace

Session::Session(LibraryLookup library)
    : checker_(diagnostics, std::move(library)), module_(checker_.startSession()) {
  checker_.observer = this;
}

std::optional<Session::Step> Session::add(SourceFile file, Input kind) {
  diagnostics.clear();
  const ast::File& tree =
      checker_.keep(std::move(file), kind == Input::File ? syntax::parse : syntax::parseInput);
  if (diagnostics.hasErrors())
    return std::nullopt;

  Journal::Mark start = journal().mark();
  Plan plan = makePlan(tree, kind);
  makeRoom(plan);
  Journal::Mark planned = journal().mark();
  while (true) {
    if (std::optional<Step> step = attempt(plan)) {
      record(plan, *step);
      return step;
    }
    if (!setAsideFailures(plan)) {
      journal().undoTo(start);
      return std::nullopt;
    }
    journal().undoTo(planned);
    diagnostics.clear();
  }
}

Session::Plan Session::makePlan(const ast::File& tree, Input kind) {
  Plan plan{kind, codeOf(tree, kind)};
  std::vector<std::string> changed = variablesDeclaredBy(plan.extension.statements);
  // Inside declarations, a variable does not hide one of them.
  std::erase_if(changed, [&](const std::string& name) { return entries_.contains(name); });

  bool hasImports =
      llvm::any_of(tree.items, [](const ast::Item& item) { return item.as<ast::Import>(); });
  bool reloads = hasImports && checker_.forgetModulesIfEdited();
  std::set<std::string> replaced;
  for (const ast::Item& item : tree.items) {
    for (const Declaration& declaration : declarationsOf(item)) {
      plan.hasDeclarations = true;
      if (changesNothing(declaration) && !(reloads && item.as<ast::Import>()))
        continue;
      dependents_.watch(item);
      plan.fresh.push_back(declaration);
      replaced.insert(nameOf(declaration));
    }
  }
  // Earlier imports are bound again too, or one file would have two sets of globals.
  std::vector<Declaration> imports;
  if (reloads)
    imports = importsOtherThan(replaced);
  for (const Declaration& import : imports)
    replaced.insert(nameOf(import));

  llvm::append_range(changed, replaced);
  Dependents::Reach reach = dependents_.of(changed, [&](const Declaration& user) {
    return isCurrent(user) && !replaced.contains(keyOf(user));
  });
  plan.changed = std::move(reach.changed);
  llvm::append_range(plan.dependents, reach.declarations);
  llvm::append_range(plan.dependents, imports);
  return plan;
}

std::vector<Declaration> Session::importsOtherThan(const std::set<std::string>& names) const {
  std::vector<Declaration> imports;
  for (const auto& [key, entry] : entries_)
    if (entry.declaration.item->as<ast::Import>() && !names.contains(key))
      imports.push_back(entry.declaration);
  return imports;
}

/// Keeping the old declaration of a type keeps its values usable, when a file is loaded again.
bool Session::changesNothing(const Declaration& declaration) const {
  std::optional<Declaration> old = find(nameOf(declaration));
  return old && !declaration.function() && misfit(*old).empty() &&
         old->span().text() == declaration.span().text();
}

std::optional<Session::Step> Session::attempt(const Plan& plan) {
  Checker::Extension extension = plan.extension;
  for (const Declaration& declaration : plan.declarations()) {
    if (auto misfit = plan.misfits.find(declaration); misfit != plan.misfits.end()) {
      journal().remember(module_.misfits, keyOf(declaration));
      module_.misfits[keyOf(declaration)] = {misfit->second.span, misfit->second.text};
    } else {
      extension.declarations.push_back(declaration);
    }
  }

  lambdas_.startInput();
  Program program = checker_.extend(module_, extension);
  if (diagnostics.hasErrors())
    return std::nullopt;
  StoredLambdas::Lambdas affected = lambdas_.takeAffected(plan.changed);
  lambdas_.linkSuccessors(affected, program);
  std::optional<ownership::CheckedProgram> checked = analyser_.analyse(std::move(program));
  if (!checked)
    return std::nullopt;
  Step step{std::move(*checked)};
  step.redirected = lambdas_.redirect(affected, plan.changed, step.program.hasRevisions);
  lambdas_.add(step.program);
  return step;
}

/// Returns false if the input itself is at fault, rather than something that depends on it.
bool Session::setAsideFailures(Plan& plan) const {
  bool hadMisfits = !plan.misfits.empty();
  size_t before = plan.misfits.size();
  for (const Diagnostic& error : diagnostics.sorted()) {
    auto setAside = [&](llvm::ArrayRef<Declaration> declarations) {
      for (const Declaration& declaration : declarations)
        if (concerns(declaration, error.cause.value_or(error.span)))
          plan.misfits.try_emplace(declaration, error);
    };
    setAside(plan.dependents);
    // Of two functions that call each other, one has to be changed first.
    if (hadMisfits && error.message == Message::NoLongerFits)
      setAside(plan.fresh);
  }
  return plan.misfits.size() > before;
}

void Session::record(const Plan& plan, Step& step) {
  for (const auto& [declaration, why] : plan.misfits)
    step.notes.push_back("`" + keyOf(declaration) + "` no longer fits: " + why.text);
  llvm::sort(step.notes);
  step.hasDeclarations = plan.hasDeclarations;
  bool declaresMain =
      llvm::any_of(plan.fresh, [](const Declaration& fresh) { return nameOf(fresh) == "main"; });
  step.postponesMain = declaresMain && plan.kind == Input::Typed;
  bool callsMain = plan.kind == Input::Main || (declaresMain && plan.kind == Input::File);
  if (!callsMain)
    step.program.main = nullptr;

  for (const typed::Variable* global : step.program.globals) {
    journal().push(globals_, global);
    // A function may still name a variable that is hidden, by way of a lambda that it has made.
    std::vector<typed::Variable*> sameName = module_.variables.lookup(global->name);
    auto found = llvm::find(sameName, global);
    if (found != sameName.begin() && found != sameName.end() && !found[-1]->isNamedByFunction)
      step.discarded.push_back(found[-1]);
  }
  recordStatements(plan, step);
}

void Session::recordStatements(const Plan& plan, const Step& step) {
  const typed::Function& topLevel = *step.program.initialisers.back();
  for (auto [syntax, checked] :
       llvm::zip(plan.extension.statements, topLevel.body->as<typed::Block>()->statements)) {
    const typed::Variable* declared = nullptr;
    if (const auto* let = syntax->as<ast::Let>()) {
      // Declaring a variable again with the same type has become an assignment.
      const auto* again = checked->as<typed::Assign>();
      declared = again ? again->target->as<typed::Access>()->variable
                       : checked->as<typed::Let>()->pattern->global();
      for (Span name : ast::namesIn(*let->pattern))
        if (auto variables = module_.variables.find(name.text());
            variables != module_.variables.end())
          journal().push(mentions_[variables->second.back()], name);
    }
    journal().push(statements_, Statement{syntax, declared});
  }
  if (plan.extension.result)
    journal().push(statements_, Statement{plan.extension.result, nullptr, step.program.resultType});
}

void Session::onLookup(const Module& home, llvm::StringRef name, const Type* receiver) {
  if (&home != &module_)
    return;
  Dependency used = nameOf(name, receiver != nullptr);
  dependents_.recordUse(used, name);
  if (typed::Function* user = checker_.functionBeingChecked())
    dependents_.recordUse(used, *user);
  lambdas_.recordLookup(name, receiver);
}

void Session::onGenericInstance(const Module& home, typed::Function& instance) {
  // The session's own functions are followed by their names.
  if (typed::Function* user = checker_.functionBeingChecked(); user && &home != &module_)
    dependents_.recordUse(&instance, *user);
}

void Session::onVariable(const typed::Variable& named, typed::Expr& use,
                         const typed::Function& user) {
  if (named.isGlobal)
    journal().push(mentions_[&named], use.span);
  if (user.is(typed::Function::Kind::Lambda))
    lambdas_.recordPlace(user, use);
}

} // namespace sheer
