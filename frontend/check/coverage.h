// Finds a value that no pattern of a `match` covers, by the method of Maranget's "Warnings for
// pattern matching" (2007). The patterns are rows of a table with one column for each value still
// to be looked at. Looking at the first column splits the table into one smaller table for each
// case.
#pragma once

#include "frontend/check/tree.h"

namespace sheer {

struct Coverage {
  /// A value that is not covered, written as a pattern.
  std::optional<std::string> missing;
  bool isOverLimit = false;
};

Coverage findCoverage(llvm::ArrayRef<const typed::Pattern*> patterns, const Type* type);

} // namespace sheer
