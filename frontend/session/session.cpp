#include "frontend/session/session.h"

#include "frontend/syntax/parse.h"

namespace sheer {
namespace {

/// Whether `where` is in `declaration`, or in the head of the `impl` that it belongs to.
bool concerns(const Declaration& declaration, Span where) {
  const auto* impl = declaration.item->as<ast::Impl>();
  return declaration.span().contains(where) || (impl && impl->type->span.contains(where));
}

} // namespace

Session::Session(LibraryLookup library)
    : checker_(diagnostics, std::move(library)), module_(checker_.startSession()) {
  checker_.onLookup = [this](llvm::StringRef name, bool isMethod) {
    dependents_.recordUse(name, isMethod);
  };
}

std::optional<Session::Step> Session::add(SourceFile file, Input kind) {
  diagnostics.clear();
  const ast::File& tree =
      checker_.keep(std::move(file), kind == Input::File ? syntax::parse : syntax::parseInput);
  if (diagnostics.hasErrors())
    return std::nullopt;

  Journal::Mark start = journal().mark();
  Plan plan = makePlan(tree);
  plan.extension.returnsResult = kind == Input::Examined;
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

Session::Plan Session::makePlan(const ast::File& tree) {
  Plan plan{{.result = tree.result}};
  bool hasImports =
      llvm::any_of(tree.items, [](const ast::Item& item) { return item.as<ast::Import>(); });
  bool reloads = hasImports && checker_.forgetModulesIfEdited();
  std::vector<std::string> changed;
  for (const ast::Item& item : tree.items) {
    if (const auto* statement = item.as<ast::Statement>()) {
      plan.extension.statements.push_back(statement->node);
      if (const auto* let = statement->node->as<ast::Let>())
        for (Span name : ast::namesIn(*let->pattern))
          changed.emplace_back(name.text());
    }
  }
  // Inside declarations, a variable does not hide one of them.
  std::erase_if(changed, [&](const std::string& name) { return entries_.contains(name); });

  std::set<std::string> replaced;
  for (const ast::Item& item : tree.items) {
    for (const Declaration& declaration : declarationsOf(item)) {
      plan.hasDeclarations = true;
      if (changesNothing(declaration) && !(reloads && item.as<ast::Import>()))
        continue;
      dependents_.watch(item);
      plan.fresh.push_back(declaration);
      replaced.insert(keyOf(declaration));
      changed.push_back(nameOf(declaration));
    }
  }
  // Earlier imports are bound again too, or one file would have two sets of globals.
  std::vector<Declaration> earlierImports;
  for (const auto& [key, entry] : entries_)
    if (reloads && entry.declaration.item->as<ast::Import>() && !replaced.contains(key)) {
      earlierImports.push_back(entry.declaration);
      replaced.insert(key);
      changed.push_back(key);
    }
  plan.dependents = dependents_.of(changed, [&](const Declaration& user) {
    return isCurrent(user) && !replaced.contains(keyOf(user));
  });
  llvm::append_range(plan.dependents, earlierImports);
  return plan;
}

bool Session::isCurrent(const Declaration& declaration) const {
  auto entry = entries_.find(keyOf(declaration));
  return entry != entries_.end() && entry->second.declaration == declaration;
}

/// Keeping the old declaration of a type keeps its values usable, when a file is loaded again.
bool Session::changesNothing(const Declaration& declaration) const {
  auto entry = entries_.find(keyOf(declaration));
  return entry != entries_.end() && !declaration.function() &&
         misfit(entry->second.declaration).empty() &&
         entry->second.declaration.span().text() == declaration.span().text();
}

std::optional<Session::Step> Session::attempt(const Plan& plan) {
  Step step;
  std::vector<FunctionDecl*> withdrawn;
  std::vector<Declaration> all = plan.dependents;
  llvm::append_range(all, plan.fresh);
  for (const Declaration& declaration : all)
    withdraw(keyOf(declaration), withdrawn);
  for (const Declaration& declaration : plan.fresh) {
    journal().remember(module_.variables, keyOf(declaration));
    module_.variables.erase(keyOf(declaration));
  }

  Checker::Extension extension = plan.extension;
  for (const Declaration& declaration : all) {
    std::string key = keyOf(declaration);
    journal().remember(entries_, key);
    entries_.try_emplace(key, declaration, entries_.size()).first->second.declaration = declaration;
    journal().remember(module_.misfits, key);
    module_.misfits.erase(key);
    if (auto misfit = plan.misfits.find(declaration); misfit != plan.misfits.end())
      module_.misfits[key] = {misfit->second.span, misfit->second.text};
    else
      extension.declarations.push_back(declaration);
  }

  Program program = checker_.extend(module_, extension);
  if (diagnostics.hasErrors())
    return std::nullopt;
  linkSuccessors(withdrawn, program);
  std::optional<ownership::CheckedProgram> checked = analyser_.analyse(std::move(program));
  if (!checked)
    return std::nullopt;
  step.program = std::move(*checked);
  redirectLambdas(step, !withdrawn.empty());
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

/// Takes away what `key` means now.
void Session::withdraw(const std::string& key, std::vector<FunctionDecl*>& withdrawn) {
  auto entry = entries_.find(key);
  if (FunctionDecl* function =
          entry == entries_.end() ? nullptr : functionOf(entry->second.declaration)) {
    withdrawn.push_back(function);
    for (typed::Function* instance : llvm::make_second_range(function->instances))
      journal().set(instance->isRetired, true);
    journal().remember(module_.methods, function->syntax->name.text());
    std::erase(module_.methods[function->syntax->name.text()], function);
  }
  journal().remember(module_.members, key);
  module_.members.erase(key);
}

/// Null if it is no function, or is set aside.
FunctionDecl* Session::functionOf(const Declaration& declaration) const {
  if (!declaration.method)
    return declaration.function()
               ? as<FunctionDecl>(module_.members.lookup(nameOf(declaration)).entity)
               : nullptr;
  for (FunctionDecl* method : module_.methods.lookup(declaration.method->name.text()))
    if (method->syntax == declaration.method)
      return method;
  return nullptr;
}

void Session::record(const Plan& plan, Step& step) {
  for (const auto& [declaration, why] : plan.misfits)
    step.notes.push_back("`" + keyOf(declaration) + "` no longer fits: " + why.text);
  llvm::sort(step.notes);
  step.hasDeclarations = plan.hasDeclarations;
  if (llvm::none_of(plan.fresh, [](const Declaration& fresh) { return keyOf(fresh) == "main"; }))
    step.program.main = nullptr;

  // A function may still name a variable that is hidden, by way of a lambda that it has made.
  for (const typed::Variable* global : step.program.globals) {
    std::vector<typed::Variable*> sameName = module_.variables.lookup(global->name);
    auto found = llvm::find(sameName, global);
    if (found != sameName.begin() && found != sameName.end() && !found[-1]->isNamedByFunction)
      step.discarded.push_back(found[-1]);
  }

  const typed::Function& topLevel = *step.program.initialisers.back();
  for (auto [syntax, checked] :
       llvm::zip(plan.extension.statements, topLevel.body->as<typed::Block>()->statements)) {
    const auto* let = syntax->as<ast::Let>();
    const auto* again = checked->as<typed::Assign>();
    journal().push(statements_,
                   Statement{syntax, !let    ? nullptr
                                     : again ? again->target->as<typed::Access>()->variable
                                             : checked->as<typed::Let>()->pattern->global()});
  }
  if (plan.extension.result)
    journal().push(statements_, Statement{plan.extension.result, nullptr, step.program.resultType});
}

} // namespace sheer
