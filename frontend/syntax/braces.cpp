#include "frontend/syntax/braces.h"

namespace sheer::syntax {
namespace {

using antlr4::Token;

/// Pairs up the braces from `first` to `last`, until `isSuspect` says so of a `}`, which it gives.
const Token* pairBraces(TokenStream& tokens, size_t first, const Token* last,
                        std::vector<const Token*>& open,
                        llvm::function_ref<bool(const Token* closer)> isSuspect) {
  for (const Token* token : tokens.antlr().getTokens(first, last->getTokenIndex())) {
    llvm::StringRef text = tokens.span(token).text();
    if (text == "{")
      open.push_back(token);
    if (text != "}" || open.empty())
      continue;
    if (isSuspect(token))
      return token;
    open.pop_back();
  }
  return last;
}

} // namespace

Span findUnclosedBrace(TokenStream& tokens, const Token* first, const Token* last) {
  std::vector<const Token*> open;
  pairBraces(tokens, first->getTokenIndex(), last, open, [&](const Token* closer) {
    return open.size() == 1 || (tokens.startsLine(closer) &&
                                tokens.indentation(closer) < tokens.indentation(open.back()));
  });
  return tokens.span(open.back());
}

Span findExtraBrace(TokenStream& tokens, const Token* last) {
  std::vector<const Token*> open;
  return tokens.span(pairBraces(tokens, 0, last, open, [&](const Token* closer) {
    return open.size() == 1 && tokens.startsLine(closer) &&
           tokens.indentation(closer) > tokens.indentation(open.back());
  }));
}

} // namespace sheer::syntax
