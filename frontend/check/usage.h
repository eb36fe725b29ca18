// Follows how the user's variables are used, to warn of those that nothing reads.
#pragma once

#include "frontend/check/tree.h"
#include "frontend/source/diagnostics.h"

#include <llvm/ADT/MapVector.h>

namespace sheer {

class Usage {
public:
  /// Only variables that are declared here are followed.
  void declare(const typed::Variable& variable);
  /// `variable` starts as a copy of the place at `source`.
  void markAsCopy(const typed::Variable& variable, Span source);
  void use(const typed::Variable& variable, Span name);
  /// The use at the start of `target` only changes the variable. Reads before the offset
  /// `visibleFrom` cannot see that change.
  void change(const typed::Variable& variable, Span target, uint32_t visibleFrom);
  void forget(const typed::Variable& variable);

  void report(Diagnostics& warnings) const;

private:
  struct History {
    bool isFollowed = true;
    /// Offsets in the source.
    llvm::SmallVector<uint32_t, 4> reads;
    std::optional<Span> source;
    std::optional<Span> lastChange;
    uint32_t visibleFrom = 0;
  };

  History* find(const typed::Variable& variable);

  llvm::MapVector<const typed::Variable*, History> histories_;
};

} // namespace sheer
