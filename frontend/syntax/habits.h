// Recognises what people write out of habit from Python, C, Rust or Go, and says what Sheer wants.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace sheer::syntax {

struct Habit {
  /// Which of the tokens to point at.
  size_t token;
  llvm::StringRef advice;
};

/// `tokens` are those of a statement, from its start to a little past `culprit`, where parsing
/// failed.
std::optional<Habit> findHabit(llvm::ArrayRef<llvm::StringRef> tokens, size_t culprit);

} // namespace sheer::syntax
