#include "frontend/syntax/syntax_errors.h"

#include "frontend/syntax/habits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::syntax {
namespace {

using antlr4::Token;
using llvm::StringRef;

bool isOneOf(StringRef text, std::initializer_list<StringRef> choices) {
  return llvm::is_contained(choices, text);
}

antlr4::ParserRuleContext* parentOf(const antlr4::ParserRuleContext& rule) {
  return static_cast<antlr4::ParserRuleContext*>(rule.parent);
}

/// Whether `rule` is inside a lambda, or a function that has a result.
bool mayGiveValue(antlr4::ParserRuleContext* rule) {
  for (; rule; rule = parentOf(*rule))
    if (auto* function = dynamic_cast<Grammar::FunctionContext*>(rule))
      return function->signature()->type() != nullptr;
    else if (rule->getRuleIndex() == Grammar::RuleExpr)
      return true;
  return false;
}

/// The tokens that the parser could have taken.
class ExpectedTokens {
public:
  ExpectedTokens(const antlr4::misc::IntervalSet& types, const antlr4::dfa::Vocabulary& vocabulary)
      : types_(types) {
    for (ssize_t type : types.toList())
      if (std::string quoted(vocabulary.getLiteralName(type)); !quoted.empty())
        spellings_.push_back(quoted.substr(1, quoted.size() - 2));
  }

  bool has(StringRef spelling) const { return llvm::is_contained(spellings_, spelling); }

  /// In a few words, or nothing if there are too many to be of help.
  std::string describe() const {
    bool hasName = types_.contains(size_t{Grammar::NAME});
    if (has("while") && has("let"))
      return "a statement";
    if (types_.contains(size_t{Grammar::FORMAT_STRING}))
      return "an expression";
    if (hasName && has("*"))
      return "a type";
    if (hasName && has("some"))
      return "a name or a pattern";
    if (hasName)
      return "a name";
    if (spellings_.empty() || spellings_.size() > 3)
      return "";
    return "`" + llvm::join(spellings_, "` or `") + "`";
  }

private:
  antlr4::misc::IntervalSet types_;
  std::vector<std::string> spellings_;
};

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
    explain(*parser, error);
    tokens_.noteErrorOnLineOf(tokens_.previous(found));
  }

  void recover(antlr4::Parser* parser, std::exception_ptr error) override {
    antlr4::ParserRuleContext* rule = parser->getContext();
    if (rule->parent && rule->getRuleIndex() != Grammar::RuleStatement)
      std::rethrow_exception(error);
    skipStatement(rule->getStart());
  }

private:
  StringRef text(const Token* token) const { return tokens_.span(token).text(); }

  bool startsLine(const Token* token) {
    const Token* before = tokens_.previous(token);
    return !before || tokens_.span(before).position().line != tokens_.span(token).position().line;
  }

  bool startsDeclaration(const Token* token) const {
    return isOneOf(text(token),
                   {"fn", "struct", "enum", "impl", "const", "import", "extern", "pub", "export"});
  }

  /// Whether the next token belongs in the block that `opening` began, but starts no statement.
  bool isStray(antlr4::Parser& parser, const Token* opening) const {
    const Token* next = parser.getCurrentToken();
    const antlr4::atn::ATN& automaton = parser.getATN();
    return !automaton.nextTokens(automaton.states[parser.getState()]).contains(next->getType()) &&
           !text(next).empty() &&
           (!startsDeclaration(next) || indentation(next) > indentation(opening));
  }

  std::string describe(const Token* token) const {
    if (!text(token).empty())
      return "`" + text(token).str() + "`";
    Span end = tokens_.span(token);
    return end.end == end.file->text().size() ? "the end of the file" : "the end of the hole";
  }

  void explain(antlr4::Parser& parser, const antlr4::RecognitionException& error) {
    const Token* before = tokens_.previous(culprit_);
    bool isAtEnd = text(culprit_).empty();
    Span where = isAtEnd && before ? tokens_.span(before).after() : tokens_.span(culprit_);
    // When the parser had to look ahead, its expectations are those of an earlier token.
    bool lookedAhead = parser.getCurrentToken() != culprit_;
    ExpectedTokens expected(lookedAhead ? antlr4::misc::IntervalSet() : error.getExpectedTokens(),
                            parser.getVocabulary());
    antlr4::ParserRuleContext* rule = parser.getContext();

    bool lacksSemicolon = endsStatement(*rule, expected, lookedAhead);
    const Token* first = startOfStatement(rule);
    if (explainHabit(first, lacksSemicolon && startsAnother(culprit_, first)))
      return;
    if (rule->getRuleIndex() == Grammar::RuleBlock && expected.has("}"))
      return explainInBlock(where, rule->getStart());
    if (rule->getRuleIndex() == Grammar::RuleStatement && first == culprit_ &&
        parentOf(*rule)->getRuleIndex() == Grammar::RuleBlock)
      return explainInBlock(where, parentOf(*rule)->getStart());
    if (!rule->parent && rule->getStart() == culprit_ && text(culprit_) == "}") {
      diagnostics_.report(where, Message::ExtraBrace);
    } else if (lacksSemicolon && (isAtEnd || startsLine(culprit_) || text(culprit_) == "}")) {
      reportMissingSemicolon(*rule, tokens_.span(before).after());
    } else if (lacksSemicolon && !isOneOf(text(rule->getStart()), {"let", "var"}) &&
               isOneOf(text(culprit_),
                       {"+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||"})) {
      Diagnostic& unused =
          diagnostics_.report(tokens_.span(rule->getStart()).to(where), Message::UnusedValue);
      if (text(culprit_) == "==")
        unused.help += "; to assign, write `=`";
    } else if (text(rule->getStart()) == "match" && expected.has("}") && !isAtEnd &&
               text(culprit_) != ";") {
      diagnostics_.report(tokens_.span(before).after(), Message::MissingComma);
    } else if (std::string wanted = expected.describe(); !wanted.empty()) {
      Diagnostic& wrong = diagnostics_.report(where, Message::Expected, wanted, describe(culprit_));
      if (text(culprit_) == ";" && expected.has(")"))
        wrong.help = "add the `)` that is missing";
      if (rule->getRuleIndex() == Grammar::RuleValueArm ||
          rule->getRuleIndex() == Grammar::RuleIfExpr)
        wrong.help = "where `if` or `match` gives a value, it needs all its arms, and each is one "
                     "expression";
    } else {
      diagnostics_.report(where, Message::Unexpected, describe(culprit_));
    }
  }

  void reportMissingSemicolon(antlr4::ParserRuleContext& statement, Span where) {
    Diagnostic& missing = diagnostics_.report(where, Message::MissingSemicolon);
    if (text(culprit_) == "}" && mayGiveValue(&statement) &&
        !isOneOf(text(statement.getStart()), {"let", "var", "return", "break", "continue"}))
      missing.help += ", or write `return ...;` to give the value back: a block has no value";
    else if (where.slice(0, 4).text().ltrim(' ').starts_with("//"))
      missing.help += " before the comment; to divide integers, write a single `/`";
  }

  /// The first token of the statement or the declaration that `rule` is a part of.
  static const Token* startOfStatement(antlr4::ParserRuleContext* rule) {
    while (rule->parent && rule->getRuleIndex() != Grammar::RuleStatement &&
           rule->getRuleIndex() != Grammar::RuleFunction)
      rule = parentOf(*rule);
    return rule->getStart();
  }

  /// If the statement `hasEnded` before the culprit, it is no habit that the two stand together.
  bool explainHabit(const Token* first, bool hasEnded) {
    size_t tokensAfter = hasEnded ? 0 : 3;
    antlr4::CommonTokenStream& stream = tokens_.antlr();
    if (text(first) == "pub" && first != culprit_)
      first = stream.get(first->getTokenIndex() + 1);
    size_t culprit = culprit_->getTokenIndex() - first->getTokenIndex();
    std::vector<Token*> nearby =
        stream.getTokens(first->getTokenIndex(),
                         std::min(stream.size() - 1, culprit_->getTokenIndex() + tokensAfter));
    std::vector<StringRef> texts;
    for (const Token* token : nearby) {
      bool endsLine = texts.size() > culprit && texts.back() == ":" && startsLine(token);
      texts.push_back(endsLine || (hasEnded && token == culprit_) ? lineEnd : text(token));
    }
    if (std::optional<Habit> habit = findHabit(texts, culprit)) {
      auto fill = [&](StringRef pattern) {
        return llvm::formatv(/*Validate=*/false, pattern.str().c_str(), texts[habit->token]).str();
      };
      diagnostics_.report(tokens_.span(nearby[habit->token]), Message::Habit, fill(habit->problem),
                          fill(habit->advice));
      return true;
    }
    StringRef keyword = first->getType() == Grammar::NAME && culprit <= 2 && !startsLine(culprit_)
                            ? keywordLike(text(first))
                            : "";
    if (!keyword.empty())
      diagnostics_.report(tokens_.span(first), Message::MisspeltKeyword, text(first), keyword);
    return !keyword.empty();
  }

  /// Whether a `;` would have been right. A statement that starts with a name needs lookahead.
  bool endsStatement(antlr4::ParserRuleContext& rule, const ExpectedTokens& expected,
                     bool lookedAhead) {
    if (!lookedAhead)
      return expected.has(";") && !expected.has("(");
    return rule.getStart()->getType() == Grammar::NAME &&
           tokens_.previous(culprit_) == rule.getStart() &&
           (rule.getRuleIndex() == Grammar::RuleItem ||
            rule.getRuleIndex() == Grammar::RuleStatement);
  }

  size_t indentation(const Token* token) const {
    Span where = tokens_.span(token);
    return where.file->lineAt(where.begin).find_first_not_of(" \t");
  }

  /// Whether `token` comes after the statement that begins at `first`. Lines that are indented
  /// further belong to that, as the body of Python's `if` does.
  bool startsAnother(const Token* token, const Token* first) {
    return !isOneOf(text(token), {"{", "else", "elif"}) && startsLine(token) &&
           indentation(token) <= indentation(first);
  }

  /// The `{` that lacks its `}`: the first whose `}` is indented for a block further out.
  const Token* findUnclosed(const Token* outermost) {
    std::vector<const Token*> open;
    for (const Token* token :
         tokens_.antlr().getTokens(outermost->getTokenIndex(), culprit_->getTokenIndex())) {
      if (text(token) == "{")
        open.push_back(token);
      if (text(token) != "}")
        continue;
      bool isFurtherOut = startsLine(token) && indentation(token) < indentation(open.back());
      if (open.size() == 1 || isFurtherOut)
        break;
      open.pop_back();
    }
    return open.back();
  }

  /// The culprit neither starts a statement nor ends the block that `opening` began.
  void explainInBlock(Span where, const Token* opening) {
    bool isDeclaration = startsDeclaration(culprit_);
    if (text(culprit_).empty() || (isDeclaration && tokens_.span(culprit_).position().column == 1))
      diagnostics_.report(where, Message::UnclosedBrace, describe(culprit_))
          .label(tokens_.span(findUnclosed(opening)), "this block is still open");
    else if (text(culprit_) == "const")
      diagnostics_.report(where, Message::NestedDeclaration, describe(culprit_)).help =
          "write `let`";
    else if (isDeclaration)
      diagnostics_.report(where, Message::NestedDeclaration, describe(culprit_))
          .label(tokens_.span(opening), "it is inside this block");
    else
      diagnostics_.report(where, Message::Expected, "a statement", describe(culprit_));
  }

  /// Moves past the statement that begins at `first` and holds the culprit.
  void skipStatement(const Token* first) {
    antlr4::CommonTokenStream& stream = tokens_.antlr();
    stream.seek(first->getTokenIndex());
    int braces = 0;
    int brackets = 0;
    for (const Token* token = first; token->getType() != Token::EOF; token = stream.LT(1)) {
      StringRef next = text(token);
      bool isPastError = token->getTokenIndex() >= culprit_->getTokenIndex();
      if (isPastError && token != first && braces == 0 &&
          (next == "}" || (brackets <= 0 && startsAnother(token, first))))
        return;
      braces = std::max(0, braces + (next == "{") - (next == "}"));
      brackets += isOneOf(next, {"(", "["}) - isOneOf(next, {")", "]"});
      stream.consume();
      // What follows on the same line is more likely a part of the mistake than a new statement.
      if (isPastError && braces == 0 && isOneOf(next, {";", "}"}))
        brackets = 0;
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
