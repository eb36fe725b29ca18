// Which declaration is in force under each key, and how a later one takes its place.

#include "frontend/session/session.h"

namespace sheer {

/// What a later declaration has to be called to replace this one: `fib`, `Point.norm`.
std::string Session::keyOf(const Declaration& declaration) const {
  auto method = methodKeys_.find(declaration);
  return method == methodKeys_.end() ? nameOf(declaration) : method->second;
}

bool Session::isCurrent(const Declaration& declaration) const {
  return find(keyOf(declaration)) == declaration;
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

/// Takes away all meanings that `plan` outdates, and enters its declarations in their places.
void Session::makeRoom(Plan& plan) {
  for (const Dependency& dependency : plan.changed)
    if (typed::Function* const* instance = std::get_if<typed::Function*>(&dependency))
      checker_.retire(**instance);
  for (const Declaration& dependent : plan.dependents)
    withdraw(keyOf(dependent), plan);
  for (const Declaration& fresh : plan.fresh) {
    if (fresh.method)
      continue;
    enter(nameOf(fresh), fresh, plan);
    journal().remember(module_.variables, nameOf(fresh));
    module_.variables.erase(nameOf(fresh));
  }
  if (llvm::any_of(plan.declarations(), std::mem_fn(&Declaration::method)))
    makeRoomForMethods(plan);
}

void Session::makeRoomForMethods(Plan& plan) {
  std::map<Declaration, std::string> keys = findMethodKeys(plan);
  // An alias that is declared again takes its methods along to its new type.
  for (const Declaration& dependent : plan.dependents) {
    if (auto key = keys.find(dependent); key != keys.end() && !entries_.contains(key->second)) {
      journal().remember(entries_, keyOf(dependent));
      entries_.erase(keyOf(dependent));
      enter(key->second, dependent, plan);
    }
  }
  for (const Declaration& fresh : plan.fresh)
    if (auto key = keys.find(fresh); key != keys.end())
      enter(key->second, fresh, plan);
  std::erase_if(plan.dependents, [&](const Declaration& old) { return !isCurrent(old); });
}

/// A key depends on what the `impl` is for, which the same input may declare. So its types are
/// declared on trial. A method whose type has an error gets no key.
std::map<Declaration, std::string> Session::findMethodKeys(const Plan& plan) {
  Journal::Mark start = journal().mark();
  Checker::Extension types;
  for (const Declaration& declaration : plan.declarations())
    if (!declaration.function() && !declaration.item->as<ast::Test>())
      types.declarations.push_back(declaration);
  checker_.extend(module_, types);

  std::map<Declaration, std::string> keys;
  for (const Declaration& declaration : plan.declarations())
    if (const auto* impl = declaration.item->as<ast::Impl>())
      if (std::string owner = checker_.ownerOf(*impl, module_); !owner.empty())
        keys[declaration] = owner + nameOf(declaration);
  journal().undoTo(start);
  diagnostics.clear();
  return keys;
}

void Session::enter(const std::string& key, const Declaration& declaration, Plan& plan) {
  withdraw(key, plan);
  journal().remember(entries_, key);
  entries_.try_emplace(key, declaration, entriesMade_++).first->second.declaration = declaration;
  if (declaration.method) {
    journal().remember(methodKeys_, declaration);
    methodKeys_[declaration] = key;
  }
}

/// Takes away what `key` means now.
void Session::withdraw(const std::string& key, Plan& plan) {
  std::optional<Declaration> old = find(key);
  if (!old)
    return;
  if (FunctionDecl* function = functionOf(*old)) {
    for (typed::Function* instance :
         llvm::to_vector(llvm::make_second_range(function->instances))) {
      checker_.retire(*instance);
      plan.changed.insert(instance);
    }
    journal().remember(module_.methods, function->syntax->name.text());
    std::erase(module_.methods[function->syntax->name.text()], function);
  }
  if (const auto* record = as<const RecordDecl>(module_.members.lookup(key).entity);
      record && record->module == &module_)
    journal().set(record->isReplaced, true);
  journal().remember(module_.members, key);
  module_.members.erase(key);
  journal().remember(module_.misfits, key);
  module_.misfits.erase(key);
}

} // namespace sheer
