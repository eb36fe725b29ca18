// What a session holds, for the REPL's commands and for completion.

#include "frontend/session/session.h"

namespace sheer {

std::vector<Declaration> Session::declarations() const {
  std::map<size_t, Declaration> inOrder;
  for (const Entry& entry : llvm::make_second_range(entries_))
    inOrder[entry.order] = entry.declaration;
  auto all = llvm::make_second_range(inOrder);
  return {all.begin(), all.end()};
}

std::vector<const typed::Variable*> Session::variables() const {
  std::vector<const typed::Variable*> visible;
  for (const typed::Variable* global : globals_)
    if (std::vector<typed::Variable*> sameName = module_.variables.lookup(global->name);
        !sameName.empty() && sameName.back() == global)
      visible.push_back(global);
  return visible;
}

std::string Session::misfit(const Declaration& declaration) const {
  return module_.misfits.lookup(keyOf(declaration)).text;
}

std::vector<Span> Session::mentionsOfDisplacedVariables() const {
  std::vector<Span> found;
  for (const typed::Variable* global : globals_)
    if (auto mentions = mentions_.find(global);
        mentions != mentions_.end() && entries_.contains(global->name.str()) &&
        !llvm::is_contained(module_.variables.lookup(global->name), global))
      llvm::append_range(found, mentions->second);
  return found;
}

std::optional<Declaration> Session::find(llvm::StringRef key) const {
  auto entry = entries_.find(key.str());
  return entry == entries_.end() ? std::nullopt : std::optional(entry->second.declaration);
}

std::vector<typed::Function*> Session::instancesOf(const Declaration& declaration) const {
  std::vector<typed::Function*> instances;
  if (const FunctionDecl* function = functionOf(declaration); function && function->syntax->body)
    llvm::append_range(instances, llvm::make_second_range(function->instances));
  return instances;
}

std::vector<llvm::StringRef> Session::namesAfter(llvm::StringRef base) {
  Environment environment{&module_};
  if (base.empty())
    return checker_.visibleNames(module_);
  Entity entity = checker_.lookup(base, environment);
  if (const auto* module = as<Module>(entity))
    return module->publicNames();
  const Type* type = checker_.typeNamedBy(entity, Span{module_.file});
  if (type)
    return checker_.memberNames(type, module_);

  // The type may be new, and is gone once the expression is taken back.
  Journal::Mark start = journal().mark();
  std::optional<Step> step = add({"<input>", base}, Input::Examined);
  std::vector<llvm::StringRef> names;
  if (step && step->program.resultType)
    names = checker_.memberNames(step->program.resultType, module_);
  journal().undoTo(start);
  return names;
}

} // namespace sheer
