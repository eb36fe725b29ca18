#include "editor/spacing.h"

namespace sheer::editor {
namespace {

using syntax::Token;

bool isBinary(const Token& token) {
  return token.rule == "expr" && !token.startsRule;
}

bool clingsToNext(const Token& token) {
  if (is(token, {"&", "-", "!", "~", "?", "??", "*"}))
    return !isBinary(token) && token.rule != "suffix";
  if (is(token, {"|"}))
    return token.rule == "lambdaHead" && token.startsRule;
  return is(token, {"(", "[", ".", "..", "..="});
}

bool clingsToPrevious(const Token& previous, const Token& token) {
  if (token.rule == "suffix" && token.startsRule)
    return true;
  // `f(x)` and `Shape.Dot`, but `return (x)` and `=> .Dot`.
  if (is(token, {"(", "[", "."}))
    return !token.startsRule || token.rule == "generics";
  if (is(token, {"|"}))
    return token.rule == "lambdaHead" && !token.startsRule;
  if (is(token, {"}"}))
    return is(previous, {"{"});
  return is(token, {",", ";", ":", ")", "]", "..", "..="});
}

/// Whether they would read as something else without a space, as in `a.. .B`, `t.0 .1` or `- -x`.
bool wouldMerge(const Token& left, const Token& right) {
  llvm::StringRef text = left.span.text();
  bool isNumber = left.kind == "integer" || left.kind == "float";
  return (text.ends_with('.') && right.span.text().starts_with('.')) ||
         (text == "-" && is(right, {"-"})) ||
         (text.ends_with('?') && right.span.text().starts_with('?')) ||
         (isNumber && is(right, {"."}) && left.span.end != right.span.begin);
}

} // namespace

bool needsSpace(const Token& left, const Token& right) {
  if (right.span.text().starts_with("//"))
    return true;
  if (left.kind == "comment" || right.kind == "comment")
    return !is(left, {"(", "["}) && !is(right, {",", ";", ")", "]"});
  return wouldMerge(left, right) || !(clingsToNext(left) || clingsToPrevious(left, right));
}

} // namespace sheer::editor
