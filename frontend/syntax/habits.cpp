#include "frontend/syntax/habits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace sheer::syntax {
namespace {

using llvm::StringRef;

struct Rule {
  /// Tokens with spaces between them. `a|b` is either, `NAME` is any name and `TYPE` one with a
  /// capital. A `^` ties them to the start of the statement; otherwise they have to take in the
  /// culprit.
  StringRef pattern;
  size_t pointedAt;
  StringRef advice;
};

constexpr auto rules = std::to_array<Rule>({
    {"^ def|func|function NAME", 0, "a function is declared with `fn`"},
    {"^ class NAME", 0, "a type is declared with `struct`, and its methods in an `impl`"},
    {"^ elif|elsif|elseif", 0, "write `else if`"},
    {"^ let mut NAME", 1, "a variable that changes is declared with `var`"},
    {"^ int|float|double|bool|char|str|string|auto NAME =|;", 0,
     "write `let name = value;`, or `var name: type;`"},
    {"^ NAME : =", 1, "a variable is declared with `let` or `var`"},
    {"^ for ( ;|let|var|int", 1, "write `for i in 0..n { ... }`"},
    {"^ loop {", 0, "write `while true { ... }`"},
    {"+ + ;", 0, "write `+= 1`"},
    {"- - ;", 0, "write `-= 1`"},
    {"and", 0, "write `&&`"},
    {"or", 0, "write `||`"},
    {": :", 0, "write a dot, as in `Shape.Dot`"},
    {": TYPE <", 2, "type arguments go in square brackets; an array of `int` is `[int]`"},
    {"TYPE { NAME :", 1, "a struct is built with parentheses, as in `Point(x: 1, y: 2)`"},
    {"{|} pub fn", 1, "methods take no `pub`: a `pub` type shows them all"},
    {"?? return|break|continue", 1, "write `let name = value else { return; };`"},
});

bool matches(StringRef wanted, StringRef token) {
  if (token.empty())
    return false;
  if (wanted == "NAME" || wanted == "TYPE")
    return wanted == "TYPE" ? llvm::isUpper(token.front())
                            : llvm::isAlpha(token.front()) || token.front() == '_';
  return llvm::is_contained(llvm::split(wanted, '|'), token);
}

} // namespace

std::optional<Habit> findHabit(llvm::ArrayRef<StringRef> tokens, size_t culprit) {
  for (auto [pattern, pointedAt, advice] : rules) {
    bool isAtStart = pattern.consume_front("^ ");
    auto wanted = llvm::to_vector(llvm::split(pattern, ' '));
    size_t earliest = isAtStart ? 0 : culprit - std::min(culprit, wanted.size() - 1);
    for (size_t start = earliest; start <= (isAtStart ? 0 : culprit); ++start)
      if (llvm::equal(wanted, tokens.drop_front(start).take_front(wanted.size()), matches))
        return Habit{start + pointedAt, advice};
  }
  return std::nullopt;
}

} // namespace sheer::syntax
