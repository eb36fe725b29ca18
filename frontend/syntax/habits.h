// Recognises what people write out of habit from other languages, and says what Sheer wants.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace sheer::syntax {

/// Stands among the tokens where a line ends after a `:`, or after a whole statement.
constexpr llvm::StringRef lineEnd = "\n";

/// Stands for a `,` at which parsing failed, if no bracket is around it.
constexpr llvm::StringRef outerComma = "COMMA";

struct Habit {
  /// Which of the tokens to point at.
  size_t token;
  /// In these, `{0}` is that token.
  llvm::StringRef problem;
  llvm::StringRef advice;
};

/// `tokens` are those of a statement, from its start to a little past `culprit`, where parsing
/// failed.
std::optional<Habit> findHabit(llvm::ArrayRef<llvm::StringRef> tokens, size_t culprit);

/// The keyword that starts a statement and that `word` is a slip for; or nothing.
llvm::StringRef keywordLike(llvm::StringRef word);

} // namespace sheer::syntax
