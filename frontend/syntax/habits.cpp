#include "frontend/syntax/habits.h"

#include "frontend/source/spelling.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace sheer::syntax {
namespace {

using llvm::StringRef;

struct Rule {
  StringRef pattern;
  StringRef problem;
  StringRef advice;
};

constexpr std::array rules{
#define HABIT(pattern, problem, advice) Rule{pattern, problem, advice},
#include "frontend/syntax/habits.def"
};

bool isOfKind(StringRef kind, StringRef token) {
  if (token.empty() || token == lineEnd)
    return kind == "END";
  char first = token.front();
  return kind == token || kind == "ANY" || (kind == "TYPE" && llvm::isUpper(first)) ||
         (kind == "NAME" && (llvm::isAlpha(first) || first == '_')) ||
         (kind == "NUMBER" && llvm::isDigit(first)) || (kind == "STRING" && first == '"');
}

/// Whether `pattern` matches at `start`. If so, and it has a `@`, that sets `pointedAt`.
bool matchesAt(StringRef pattern, llvm::ArrayRef<StringRef> tokens, size_t start,
               size_t& pointedAt) {
  for (auto [offset, wanted] : llvm::enumerate(llvm::to_vector(llvm::split(pattern, ' ')))) {
    if (wanted.consume_front("@"))
      pointedAt = start + offset;
    if (start + offset >= tokens.size() ||
        llvm::none_of(llvm::split(wanted, '|'),
                      [&](StringRef kind) { return isOfKind(kind, tokens[start + offset]); }))
      return false;
  }
  return true;
}

bool matchesAround(StringRef pattern, llvm::ArrayRef<StringRef> tokens, size_t culprit,
                   size_t& pointedAt) {
  size_t earliest = culprit - std::min(culprit, pattern.count(' '));
  return llvm::any_of(llvm::seq(earliest, culprit + 1),
                      [&](size_t start) { return matchesAt(pattern, tokens, start, pointedAt); });
}

} // namespace

std::optional<Habit> findHabit(llvm::ArrayRef<StringRef> tokens, size_t culprit) {
  for (auto [pattern, problem, advice] : rules) {
    auto [head, tail] =
        pattern.consume_front("^ ") ? pattern.split(" ... ") : std::pair(StringRef(), pattern);
    size_t pointedAt = 0;
    if ((head.empty() || matchesAt(head, tokens, 0, pointedAt)) &&
        (tail.empty() || matchesAround(tail, tokens, culprit, pointedAt)))
      return Habit{pointedAt, problem, advice};
  }
  return std::nullopt;
}

StringRef keywordLike(StringRef word) {
  return closestSpelling(word, {"return", "while", "match", "struct", "import", "const", "enum",
                                "impl", "else", "let", "var", "for"});
}

} // namespace sheer::syntax
