#include "frontend/session/dependents.h"

namespace sheer {
namespace {

bool holds(Span span, llvm::StringRef part) {
  return std::less_equal()(span.text().begin(), part.begin()) &&
         std::less()(part.begin(), span.text().end());
}

} // namespace

std::string nameOf(const Declaration& declaration) {
  const ast::Item& item = *declaration.item;
  if (declaration.method)
    return "." + declaration.method->name.text().str();
  if (const auto* import = item.as<ast::Import>())
    return import->member.value_or(import->module).text().str();
  if (const auto* test = item.as<ast::Test>())
    return "test \"" + test->title + '"';
  return std::visit(
      [](const auto& kind) {
        if constexpr (requires { kind.name; })
          return kind.name.text().str();
        return std::string();
      },
      item.kind);
}

std::string keyOf(const Declaration& declaration) {
  const auto* impl = declaration.item->as<ast::Impl>();
  if (!impl)
    return nameOf(declaration);
  const auto* named = impl->type->as<ast::NamedType>();
  return (named && !impl->generics.empty() ? named->name : impl->type->span).text().str() +
         nameOf(declaration);
}

void Dependents::recordUse(llvm::StringRef name, bool isMethod) {
  auto nearest = items_.lower_bound(name.begin());
  if (nearest == items_.end() || !holds(nearest->second->span, name))
    return;
  const ast::Item& item = *nearest->second;
  const auto* record = item.as<ast::Record>();
  bool isInDefault = record && llvm::any_of(record->fields, [&](const ast::Record::Field& field) {
                       return field.defaultValue && holds(field.defaultValue->span, name);
                     });
  // The type that an `impl` is for counts for each of its methods.
  const auto* impl = item.as<ast::Impl>();
  for (const Declaration& user : declarationsOf(item))
    if (!impl || holds(impl->type->span, name) || holds(user.span(), name))
      uses_[(isMethod ? "." : "") + name.str()].insert({user, isInDefault});
}

std::vector<Declaration>
Dependents::of(const std::vector<std::string>& names,
               llvm::function_ref<bool(const Declaration&)> isCurrent) const {
  // With each name, whether only defaults have changed. A struct then stays the same type, which
  // keeps the variables that hold one usable.
  std::vector<std::pair<std::string, bool>> changed;
  for (const std::string& name : names)
    changed.emplace_back(name, false);
  std::set<Use> seen;
  std::set<Declaration> found;
  while (!changed.empty()) {
    auto [name, isOnlyDefaults] = changed.back();
    changed.pop_back();
    auto uses = uses_.find(name);
    if (uses == uses_.end())
      continue;
    for (const auto& [user, isInDefault] : uses->second) {
      bool keepsType = user.item->as<ast::Record>() && (isInDefault || isOnlyDefaults);
      if (!isCurrent(user) || !seen.insert({user, keepsType}).second)
        continue;
      if (!keepsType)
        found.insert(user);
      changed.emplace_back(nameOf(user), keepsType || isOnlyDefaults);
    }
  }
  return {found.begin(), found.end()};
}

} // namespace sheer
