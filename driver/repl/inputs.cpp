#include "driver/repl/inputs.h"

#include "driver/repl/interrupt.h"
#include "frontend/syntax/parse.h"

#include <llvm/Support/Regex.h>

namespace sheer::repl {
namespace {

/// How long the rest of a pasted or piped text may take to come.
constexpr int patience = 20;

/// Counts the braces that `line` opens, less those that it closes.
int bracesOpenedBy(llvm::StringRef line) {
  if (line.find_first_of("{}") == llvm::StringRef::npos)
    return 0;
  Diagnostics ignored;
  SourceFile file("", line);
  int open = 0;
  for (const syntax::Token& token : syntax::tokenise(file, ignored))
    open += (token.span.text() == "{") - (token.span.text() == "}");
  return open;
}

enum class Syntax : uint8_t { Right, Unfinished, Wrong };

Syntax syntaxOf(llvm::StringRef text) {
  Diagnostics diagnostics;
  SourceFile file("", text);
  syntax::parseInput(file, diagnostics);
  if (!diagnostics.hasErrors())
    return Syntax::Right;
  Diagnostic first = diagnostics.sorted().front();
  // The grammar takes any two names for the start of `type Name = ...`.
  static const llvm::Regex twoWords("^ *[[:alnum:]_]+ +[[:alnum:]_]+ *$");
  bool isAtEnd = first.span.text().empty() && first.message != Message::MissingSemicolon &&
                 first.message != Message::MissingComma &&
                 !(twoWords.match(text.trim()) && llvm::StringRef(first.text).contains("`=`"));
  return isAtEnd || first.message == Message::UnclosedComment ? Syntax::Unfinished : Syntax::Wrong;
}

/// Whether the line that is waiting goes on with `text`, although that could end here.
bool isContinued(llvm::StringRef text, Lines& lines) {
  static const llvm::Regex endsWithIf("(^|[^[:alnum:]_])if[^[:alnum:]_].*[}]$");
  static const llvm::Regex startsWithElse("^[[:space:]]*else[^[:alnum:]_]");
  static const llvm::Regex startsWithOperator("^[[:blank:]]+([-.+*%&|^?<>=]|/[^/*]|!=|as )");
  text = text.trim();
  if (text.empty() || text.ends_with(";"))
    return false;
  const std::string* next = lines.peek(0, endsWithIf.match(text) ? patience : 0);
  return next &&
         (startsWithElse.match(*next) || (!text.ends_with("}") && startsWithOperator.match(*next)));
}

/// A comment belongs to what follows it, and is saved with that.
bool isOnlyComments(llvm::StringRef text) {
  return llvm::all_of(llvm::split(text.rtrim(), '\n'),
                      [](llvm::StringRef line) { return line.ltrim().starts_with("//"); });
}

bool declares(llvm::StringRef line, llvm::StringRef name) {
  return llvm::Regex("(^(pub +)?(let|var)|(^|[[:blank:]])(fn|struct|enum|const|type)) +" +
                     llvm::Regex::escape(name) + "[^[:alnum:]_]")
      .match(line);
}

bool isDeclaration(llvm::StringRef text) {
  Diagnostics ignored;
  SourceFile file("", text);
  std::unique_ptr<ast::File> tree = syntax::parseInput(file, ignored);
  return !tree->items.empty() && !tree->items.front().as<ast::Statement>();
}

/// Adds lines to `text` until what it begins is finished.
void readRest(std::string& text, Lines& lines) {
  // An open brace keeps the input going even past an error, or the rest would run on its own.
  int openBraces = bracesOpenedBy(text);
  while (openBraces > 0 || isOnlyComments(text) || isContinued(text, lines) ||
         syntaxOf(text) == Syntax::Unfinished) {
    std::optional<std::string> line = lines.next(nextPrompt);
    if (!line)
      return;
    // A command, or an empty line that is typed, ends an input that was never going to be finished.
    if (isCommand(*line) && !llvm::StringRef(*line).starts_with(" "))
      return lines.putBack(*line);
    text += *line;
    openBraces += bracesOpenedBy(*line);
    if (*line == "\n" && openBraces <= 0 && lines.isTerminal() && !lines.peek(0))
      return;
  }
}

} // namespace

bool isCommand(llvm::StringRef line) {
  return line.ltrim().starts_with(":");
}

std::optional<std::string> readInput(Lines& lines) {
  std::optional<std::string> text = lines.next(firstPrompt);
  if (!text)
    return std::nullopt;
  if (!isCommand(*text))
    readRest(*text, lines);
  lines.addToHistory(*text);
  return isInterrupted != 0 ? std::nullopt : text;
}

bool extendToDeclarationOf(llvm::StringRef name, std::string& input, Lines& lines) {
  // From a pipe, a statement that comes too early is more likely meant to fail.
  if (!lines.isTerminal() && !isDeclaration(input))
    return false;
  std::string joined = input;
  bool isDeclared = false;
  int openBraces = 0;
  for (size_t count = 1; const std::string* line = lines.peek(count - 1, patience); ++count) {
    if (isCommand(*line))
      return false;
    joined += *line;
    isDeclared = isDeclared || declares(*line, name);
    openBraces += bracesOpenedBy(*line);
    Syntax syntax = isDeclared && openBraces <= 0 ? syntaxOf(joined) : Syntax::Unfinished;
    if (syntax == Syntax::Wrong)
      return false;
    if (syntax == Syntax::Right) {
      while (count-- > 0)
        lines.next(nextPrompt);
      lines.addToHistory(llvm::StringRef(joined).drop_front(input.size()));
      input = joined;
      return true;
    }
  }
  return false;
}

bool isAtEndOfProgram(Lines& lines) {
  // A pipe says when it ends, so how fast it is written need not matter.
  const std::string* next = lines.peek(0, lines.isTerminal() ? patience : -1, firstPrompt);
  return !next || isCommand(*next);
}

} // namespace sheer::repl
