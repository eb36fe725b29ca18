// ANTLR's parser, set up for speed (SLL prediction) and with our own way of handling errors.
#pragma once

#include "frontend/syntax/token_stream.h"

namespace sheer::syntax {

/// Thrown when the program nests so deeply that going on would overflow the stack.
struct TooDeep {
  Span span;
};

class Parser : public Grammar, private antlr4::tree::ParseTreeListener {
public:
  Parser(TokenStream& tokens, Diagnostics& diagnostics);

  bool isAtEnd() { return tokens_.span(getCurrentToken()).text().empty(); }

private:
  // The parser listens to itself, to count how many rules are under way.
  void enterEveryRule(antlr4::ParserRuleContext* rule) override;
  void exitEveryRule(antlr4::ParserRuleContext* /*rule*/) override { --depth_; }
  void visitTerminal(antlr4::tree::TerminalNode* /*node*/) override {}
  void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}

  TokenStream& tokens_;
  unsigned depth_ = 0;
  /// Of the rule at each depth.
  std::vector<unsigned> chainLengths_;
};

} // namespace sheer::syntax
