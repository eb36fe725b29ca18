#include "frontend/syntax/syntax_errors.h"

#include "frontend/source/brackets.h"
#include "frontend/syntax/braces.h"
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

class Explanation {
public:
  Explanation(TokenStream& tokens, Diagnostics& diagnostics, const Token* culprit)
      : tokens_(tokens), diagnostics_(diagnostics), culprit_(culprit),
        before_(tokens.previous(culprit)),
        where_(text(culprit).empty() && before_ ? tokens.span(before_).after()
                                                : tokens.span(culprit)) {}

  void report(antlr4::Parser& parser, const antlr4::RecognitionException& error) {
    // When the parser had to look ahead, its expectations are those of an earlier token.
    bool lookedAhead = parser.getCurrentToken() != culprit_;
    ExpectedTokens expected(lookedAhead ? antlr4::misc::IntervalSet() : error.getExpectedTokens(),
                            parser.getVocabulary());
    antlr4::ParserRuleContext& rule = *parser.getContext();
    bool lacksSemicolon = endsStatement(rule, expected, lookedAhead);
    const Token* first = startOfStatement(&rule);
    for (size_t index = first->getTokenIndex(); index < culprit_->getTokenIndex(); ++index)
      open_.add(tokens_.span(tokens_.antlr().get(index)));
    if (isOneOf(text(culprit_), {")", "]"}) && !open_.awaits(text(culprit_))) {
      diagnostics_.report(where_, Message::Unexpected, describe(culprit_)).help =
          "it closes nothing: remove it, or add the bracket that is missing before it";
      return;
    }
    if (explainHabit(first, lacksSemicolon && tokens_.startsAnother(culprit_, first)))
      return;
    if (rule.getRuleIndex() == Grammar::RuleBlock && expected.has("}"))
      return explainInBlock(rule.getStart());
    if (rule.getRuleIndex() == Grammar::RuleStatement && first == culprit_ &&
        parentOf(rule)->getRuleIndex() == Grammar::RuleBlock)
      return explainInBlock(parentOf(rule)->getStart());
    if (!lacksSemicolon || !explainEnd(rule))
      explainExpected(rule, expected);
  }

private:
  StringRef text(const Token* token) const { return tokens_.span(token).text(); }

  std::string describe(const Token* token) const {
    if (!text(token).empty())
      return "`" + text(token).str() + "`";
    Span end = tokens_.span(token);
    return end.end == end.file->text().size() ? "the end of the file" : "the end of the hole";
  }

  /// For where `statement` could have ended. Returns whether it found something to say.
  bool explainEnd(antlr4::ParserRuleContext& statement) {
    if (isOneOf(text(culprit_), {"", "}"}) || tokens_.startsLine(culprit_)) {
      reportMissingSemicolon(statement, tokens_.span(before_).after());
      return true;
    }
    if (isOneOf(text(statement.getStart()), {"let", "var"}) ||
        !isOneOf(text(culprit_),
                 {"+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||"}))
      return false;
    Diagnostic& unused =
        diagnostics_.report(tokens_.span(statement.getStart()).to(where_), Message::UnusedValue);
    if (text(culprit_) == "==")
      unused.help += "; to assign, write `=`";
    return true;
  }

  void explainExpected(antlr4::ParserRuleContext& rule, const ExpectedTokens& expected) {
    if (!rule.parent && rule.getStart() == culprit_ && text(culprit_) == "}")
      return reportExtraBrace();
    if (text(rule.getStart()) == "impl" && expected.has("}") &&
        (text(culprit_).empty() || tokens_.startsAnother(culprit_, rule.getStart())))
      return reportUnclosedBrace(rule.getStart());
    bool isInMatch = text(rule.getStart()) == "match" && expected.has("}");
    if (isInMatch && !isOneOf(text(culprit_), {"", ";"})) {
      diagnostics_.report(tokens_.span(before_).after(), Message::MissingComma);
      return;
    }
    std::string wanted = expected.describe();
    Diagnostic& wrong =
        wanted.empty() ? diagnostics_.report(where_, Message::Unexpected, describe(culprit_))
                       : diagnostics_.report(where_, Message::Expected, wanted, describe(culprit_));
    if (wanted == "`{`" && tokens_.startsLine(culprit_))
      wrong.help = "a body stands in braces: add the `{`";
    else if (text(rule.getStart()) == "impl" && expected.has("}"))
      wrong.help = "an `impl` holds only functions, which start with `fn`";
    else if (isInMatch && text(culprit_) == ";")
      wrong.help = "arms are separated by commas";
    else if (rule.getRuleIndex() == Grammar::RuleValueArm ||
             rule.getRuleIndex() == Grammar::RuleIfExpr)
      wrong.help =
          "where `if` or `match` gives a value, it needs all its arms, and each is one expression";
    adviseOnBrackets(wrong, expected);
  }

  void adviseOnBrackets(Diagnostic& wrong, const ExpectedTokens& expected) {
    StringRef closer = open_.nextCloser();
    if (!isOneOf(closer, {")", "]"}) || text(culprit_) == closer)
      return;
    bool isPastIt = isOneOf(text(culprit_), {"", ";", "{", "}", ")", "]", "let", "var", "for",
                                             "while", "return", "fn"});
    if (isPastIt || expected.describe() == "`]`")
      wrong.label(open_.all().back(), "this is still open").help =
          "add the `" + closer.str() + "` that is missing";
    else if (expected.has(",") &&
             (llvm::isAlnum(text(culprit_).front()) || text(culprit_).front() == '"'))
      wrong.help = "add a `,` or an operator before it";
  }

  void reportExtraBrace() {
    // After an earlier error, such as a missing `{`, it is most likely an echo of that.
    if (!diagnostics_.hasErrors())
      diagnostics_.report(findExtraBrace(tokens_, culprit_), Message::ExtraBrace);
  }

  void reportUnclosedBrace(const Token* start) {
    // One that is missing before `else` leaves the block around it open too.
    if (!diagnostics_.hasErrors() || diagnostics_.last().span.text() != "else")
      diagnostics_.report(where_, Message::UnclosedBrace, describe(culprit_))
          .label(findUnclosedBrace(tokens_, start, culprit_), "this block is still open");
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
      bool endsLine = texts.size() > culprit && texts.back() == ":" && tokens_.startsLine(token);
      texts.push_back(endsLine || (hasEnded && token == culprit_) ? lineEnd : text(token));
    }
    if (texts[culprit] == "," && open_.all().empty())
      texts[culprit] = outerComma;
    if (std::optional<Habit> habit = findHabit(texts, culprit)) {
      auto fill = [&](StringRef pattern) {
        return llvm::formatv(/*Validate=*/false, pattern.str().c_str(), texts[habit->token]).str();
      };
      diagnostics_.report(tokens_.span(nearby[habit->token]), Message::Habit, fill(habit->problem),
                          fill(habit->advice));
      return true;
    }
    StringRef keyword =
        first->getType() == Grammar::NAME && culprit <= 2 && !tokens_.startsLine(culprit_)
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
    return rule.getStart()->getType() == Grammar::NAME && before_ == rule.getStart() &&
           (rule.getRuleIndex() == Grammar::RuleItem ||
            rule.getRuleIndex() == Grammar::RuleStatement);
  }

  /// The culprit neither starts a statement nor ends the block that `opening` began.
  void explainInBlock(const Token* opening) {
    bool isFurtherOut = tokens_.comesAfterBlock(culprit_) && tokens_.startsLine(culprit_) &&
                        tokens_.indentation(culprit_) <= tokens_.indentation(opening);
    if (text(culprit_).empty() || isFurtherOut)
      reportUnclosedBrace(opening);
    else if (text(culprit_) == "const")
      diagnostics_.report(where_, Message::NestedDeclaration, describe(culprit_)).help =
          "write `let`";
    else if (tokens_.comesAfterBlock(culprit_) && text(culprit_) != "else")
      diagnostics_.report(where_, Message::NestedDeclaration, describe(culprit_))
          .label(tokens_.span(opening), "it is inside this block");
    else
      diagnostics_.report(where_, Message::Expected, "a statement", describe(culprit_));
  }

  TokenStream& tokens_;
  Diagnostics& diagnostics_;
  /// The token at which parsing failed, and the one before it, if any.
  const Token* culprit_;
  const Token* before_;
  Span where_;
  /// From the start of its statement up to the culprit.
  OpenBrackets open_;
};

} // namespace

void explainSyntaxError(antlr4::Parser& parser, const antlr4::RecognitionException& error,
                        TokenStream& tokens, Diagnostics& diagnostics) {
  Explanation(tokens, diagnostics, error.getOffendingToken()).report(parser, error);
}

} // namespace sheer::syntax
