#include "frontend/syntax/parser.h"

#include "frontend/source/limits.h"
#include "frontend/syntax/recovery.h"
#include "frontend/syntax/simulator.h"

namespace sheer::syntax {

Parser::Parser(TokenStream& tokens, Diagnostics& diagnostics)
    : Grammar(&tokens.antlr()), tokens_(tokens) {
  UnsharedSimulator<antlr4::atn::ParserATNSimulator>::install(*this);
  removeErrorListeners();
  addParseListener(this);
  setErrorHandler(makeErrorStrategy(tokens, diagnostics));
  getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
}

void Parser::enterEveryRule(antlr4::ParserRuleContext* rule) {
  // One level of the syntax tree, such as a call, takes up to this many rules.
  constexpr unsigned rulesPerLevel = 5;
  chainLengths_.resize(++depth_);
  // In `a + b + c`, each `+` starts a rule that already has a child: all that came before it.
  chainLengths_.back() = rule->children.empty() ? 0 : chainLengths_.back() + 1;
  if (depth_ > rulesPerLevel * limits::nesting || chainLengths_.back() > limits::nesting)
    throw TooDeep{tokens_.span(rule->getStart())};
}

} // namespace sheer::syntax
