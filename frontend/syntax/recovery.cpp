#include "frontend/syntax/recovery.h"

#include "frontend/source/brackets.h"
#include "frontend/syntax/syntax_errors.h"

namespace sheer::syntax {
namespace {

using antlr4::Token;
using llvm::StringRef;

class SkipStatement : public antlr4::DefaultErrorStrategy {
public:
  SkipStatement(TokenStream& tokens, Diagnostics& diagnostics)
      : tokens_(tokens), diagnostics_(diagnostics) {}

  /// A token that starts no statement would make its whole block fail, and so hide later errors.
  /// Here it fails as a statement of its own.
  void sync(antlr4::Parser* parser) override {
    antlr4::ParserRuleContext* rule = parser->getContext();
    while (rule->getRuleIndex() == Grammar::RuleBlock && isStray(*parser, rule->getStart()))
      static_cast<Grammar*>(parser)->statement();
  }

  Token* recoverInline(antlr4::Parser* parser) override {
    throw antlr4::InputMismatchException(parser);
  }

  /// Called by every rule that the error passes through on its way out.
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override {
    const Token* found = error.getOffendingToken();
    if (std::exchange(culprit_, found) == found || tokens_.hasErrorOnLineOf(found) ||
        tokens_.hasErrorOnLineOf(tokens_.previous(found)))
      return;
    explainSyntaxError(*parser, error, tokens_, diagnostics_);
    tokens_.noteErrorOnLineOf(tokens_.previous(found));
  }

  void recover(antlr4::Parser* parser, std::exception_ptr error) override {
    antlr4::ParserRuleContext* rule = parser->getContext();
    if (rule->parent && rule->getRuleIndex() != Grammar::RuleStatement)
      std::rethrow_exception(error);
    skipStatement(rule->getStart());
  }

private:
  /// Whether the next token belongs in the block that `opening` began, but starts no statement.
  bool isStray(antlr4::Parser& parser, const Token* opening) const {
    const Token* next = parser.getCurrentToken();
    const antlr4::atn::ATN& automaton = parser.getATN();
    return !automaton.nextTokens(automaton.states[parser.getState()]).contains(next->getType()) &&
           !tokens_.span(next).text().empty() &&
           (!tokens_.comesAfterBlock(next) ||
            tokens_.indentation(next) > tokens_.indentation(opening));
  }

  /// Moves past the statement that begins at `first` and holds the culprit.
  void skipStatement(const Token* first) {
    antlr4::CommonTokenStream& stream = tokens_.antlr();
    stream.seek(first->getTokenIndex());
    OpenBrackets open;
    for (const Token* token = first; token->getType() != Token::EOF; token = stream.LT(1)) {
      StringRef next = tokens_.span(token).text();
      bool isPastError = token->getTokenIndex() >= culprit_->getTokenIndex();
      if (isPastError && token != first && !open.awaits("}") &&
          (next == "}" || (open.all().empty() && tokens_.startsAnother(token, first))))
        return;
      open.add(tokens_.span(token));
      stream.consume();
      // What follows on the same line is more likely a part of the mistake than a new statement.
      if (isPastError && !open.awaits("}") && (next == ";" || next == "}"))
        open = {};
    }
  }

  TokenStream& tokens_;
  Diagnostics& diagnostics_;
  /// The token at which the latest error was found.
  const Token* culprit_ = nullptr;
};

} // namespace

std::shared_ptr<antlr4::ANTLRErrorStrategy> makeErrorStrategy(TokenStream& tokens,
                                                              Diagnostics& diagnostics) {
  return std::make_shared<SkipStatement>(tokens, diagnostics);
}

} // namespace sheer::syntax
