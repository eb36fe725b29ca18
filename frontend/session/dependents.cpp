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
    return nameOf(declaration.method->name.text(), /*isMethod=*/true);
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

std::string nameOf(llvm::StringRef name, bool isMethod) {
  return (isMethod ? "." : "") + name.str();
}

std::vector<Dependents::Use> Dependents::usesAt(llvm::StringRef where) const {
  auto nearest = items_.lower_bound(where.begin());
  if (nearest == items_.end() || !holds(nearest->second->span, where))
    return {};
  const ast::Item& item = *nearest->second;
  const auto* record = item.as<ast::Record>();
  bool isInDefault = record && llvm::any_of(record->fields, [&](const ast::Record::Field& field) {
                       return field.defaultValue && holds(field.defaultValue->span, where);
                     });
  // The type that an `impl` is for counts for each of its methods.
  const auto* impl = item.as<ast::Impl>();
  std::vector<Use> uses;
  for (const Declaration& user : declarationsOf(item))
    if (!impl || holds(impl->type->span, where) || holds(user.span(), where))
      uses.push_back({user, isInDefault});
  return uses;
}

void Dependents::recordUse(const Dependency& used, llvm::StringRef where) {
  for (const Use& use : usesAt(where))
    uses_[used].insert(use);
}

void Dependents::recordUse(const Dependency& used, typed::Function& user) {
  std::vector<Use> own = usesAt(user.span.text());
  uses_[used].insert(own.empty() ? Use{&user} : own.front());
}

/// Those that will not matter again are dropped, so that the next change need not pass them.
std::vector<Dependents::Use>
Dependents::takeUses(const Dependency& used,
                     llvm::function_ref<bool(const Declaration&)> isCurrent) {
  auto known = uses_.find(used);
  if (known == uses_.end())
    return {};
  std::set<Use>& uses = known->second;
  std::vector<Use> taken;
  for (const Use& use : llvm::to_vector(uses)) {
    const auto* declaration = std::get_if<Declaration>(&use.user);
    bool stays = declaration && isCurrent(*declaration);
    if (stays || !declaration)
      taken.push_back(use);
    if (!stays) {
      uses.erase(use);
      journal_.onUndo([&uses, use] { uses.insert(use); });
    }
  }
  return taken;
}

Dependents::Reach Dependents::of(const std::vector<std::string>& names,
                                 llvm::function_ref<bool(const Declaration&)> isCurrent) {
  // With each change, whether it is only to defaults. A struct then stays the same type, which
  // keeps the variables that hold one usable.
  using Change = std::pair<Dependency, bool>;
  llvm::SetVector<Change, std::vector<Change>, std::set<Change>> changes;
  for (const std::string& name : names)
    changes.insert({name, false});
  Reach reach;
  for (size_t next = 0; next < changes.size(); ++next) {
    auto [changed, isOnlyDefaults] = changes[next];
    reach.changed.insert(changed);
    for (const auto& [user, isInDefault] : takeUses(changed, isCurrent)) {
      const auto* declaration = std::get_if<Declaration>(&user);
      if (!declaration) {
        changes.insert({std::get<typed::Function*>(user), false});
        continue;
      }
      const ast::Item& item = *declaration->item;
      bool keepsType = item.as<ast::Record>() && (isInDefault || isOnlyDefaults);
      if (!keepsType)
        reach.declarations.insert(*declaration);
      changes.insert(
          {nameOf(*declaration), keepsType || (isOnlyDefaults && item.as<ast::Alias>())});
    }
  }
  return reach;
}

} // namespace sheer
