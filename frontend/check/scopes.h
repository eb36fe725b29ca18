// The local variables that are in sight. A name may be declared again, hiding the earlier one.
#pragma once

#include "frontend/check/tree.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/ScopeExit.h>

namespace sheer {

class Scopes {
public:
  /// Opens a scope that lasts as long as the result.
  [[nodiscard]] auto open() {
    return llvm::scope_exit([this, outer = declared_.size()] {
      for (; declared_.size() > outer; declared_.pop_back())
        visible_[declared_.back().name] = declared_.back().hidden;
    });
  }

  void declare(typed::Variable* variable) {
    if (variable->name != "_")
      declared_.push_back({variable->name, std::exchange(visible_[variable->name], variable)});
  }

  typed::Variable* find(llvm::StringRef name) const { return visible_.lookup(name); }

  /// Whether `name` was in sight once, and is not now.
  bool hasEnded(llvm::StringRef name) const { return visible_.contains(name) && !find(name); }

  std::vector<llvm::StringRef> names() const {
    auto all = llvm::map_range(declared_, [](const Declared& entry) { return entry.name; });
    return {all.begin(), all.end()};
  }

private:
  struct Declared {
    llvm::StringRef name;
    typed::Variable* hidden;
  };
  llvm::DenseMap<llvm::StringRef, typed::Variable*> visible_;
  std::vector<Declared> declared_;
};

} // namespace sheer
