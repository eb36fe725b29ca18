// What has to be checked again when a name gets a new meaning.
#pragma once

#include "frontend/check/declarations.h"

#include <map>
#include <set>

namespace sheer {

/// The name by which code finds it. That of a method starts with a dot.
std::string nameOf(const Declaration& declaration);
std::string nameOf(llvm::StringRef name, bool isMethod);

/// What checked code can rely on: the meaning of a name, or one instance of a function.
using Dependency = std::variant<std::string, typed::Function*>;

class Dependents {
public:
  /// All that a change reaches, however indirectly.
  struct Reach {
    std::set<Declaration> declarations;
    /// The instances among these are of other modules' generic functions. Such a one depends on the
    /// session if it calls a method of the session's types, or writes out their defaults.
    std::set<Dependency> changed;
  };

  explicit Dependents(Journal& journal) : journal_(journal) {}

  /// From now on, uses inside `item` are recorded.
  void watch(const ast::Item& item) { items_[item.span.text().begin()] = &item; }

  /// The declaration that has the source text `where` in it relies on `used`.
  void recordUse(const Dependency& used, llvm::StringRef where);
  /// The checked body of `user` relies on `used`, whether or not its own text says so.
  void recordUse(const Dependency& used, typed::Function& user);

  /// Forgets the declarations that it meets and that fail `isCurrent`.
  Reach of(const std::vector<std::string>& names,
           llvm::function_ref<bool(const Declaration&)> isCurrent);

private:
  struct Use {
    std::variant<Declaration, typed::Function*> user;
    /// A field's default is checked where it is used, so the struct itself does not depend on it.
    bool isInDefault = false;

    auto operator<=>(const Use&) const = default;
  };

  std::vector<Use> usesAt(llvm::StringRef where) const;
  std::vector<Use> takeUses(const Dependency& used,
                            llvm::function_ref<bool(const Declaration&)> isCurrent);

  Journal& journal_;
  /// By where their text starts.
  std::map<const char*, const ast::Item*, std::greater<>> items_;
  /// Those of a check that failed stay too: they say when to try it again.
  std::map<Dependency, std::set<Use>> uses_;
};

} // namespace sheer
