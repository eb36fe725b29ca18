// Which declarations of a session have to be checked again when a name gets a new meaning.
#pragma once

#include "frontend/check/declarations.h"

#include <map>
#include <set>

namespace sheer {

/// What a later declaration has to be called to replace this one: `fib`, `Point.norm`.
std::string keyOf(const Declaration& declaration);

/// The name by which code finds it. That of a method starts with a dot.
std::string nameOf(const Declaration& declaration);

class Dependents {
public:
  /// From now on, uses inside `item` are recorded.
  void watch(const ast::Item& item) { items_[item.span.text().begin()] = &item; }

  /// `name` is the very source text that the checker has looked up, so it also says where that was.
  void recordUse(llvm::StringRef name, bool isMethod);

  /// The declarations that pass `isCurrent` and depend, however indirectly, on one of `names`.
  std::vector<Declaration> of(const std::vector<std::string>& names,
                              llvm::function_ref<bool(const Declaration&)> isCurrent) const;

private:
  struct Use {
    Declaration user;
    /// A field's default is checked where it is used, so the struct itself does not depend on it.
    bool isInDefault;

    auto operator<=>(const Use&) const = default;
  };

  /// By where their text starts.
  std::map<const char*, const ast::Item*, std::greater<>> items_;
  std::map<std::string, std::set<Use>> uses_;
};

} // namespace sheer
