#include "editor/repair.h"

#include "frontend/check/reader.h"
#include "frontend/source/brackets.h"
#include "frontend/source/spelling.h"
#include "frontend/syntax/parse.h"

namespace sheer::editor {
namespace {

constexpr int mostRounds = 6;

void blank(std::string& text, size_t begin, size_t end) {
  for (char& character : llvm::MutableArrayRef(text.data(), text.size()).slice(begin, end - begin))
    character = character == '\n' ? '\n' : ' ';
}

/// Puts a `}` before `offset`. Of the line breaks only offsets matter here, so one can give way.
void closeBlock(std::string& text, size_t offset, bool isAtEnd) {
  if (isAtEnd)
    text += "\n}";
  else
    text[offset - 1] = '}';
}

/// Mends some of the errors in `text`. Returns whether it had any.
bool mend(std::string& text) {
  SourceFile file("", text);
  Diagnostics errors;
  std::unique_ptr<ast::File> tree = syntax::parse(file, errors);
  std::vector<Diagnostic> all = errors.sorted();
  if (auto open = std::ranges::find(all, Message::UnclosedBrace, &Diagnostic::message);
      open != all.end()) {
    closeBlock(text, open->span.begin, open->span.text().empty());
    return true;
  }
  bool hasStandIns = false;
  for (const ast::Node& node : tree->nodes) {
    if (node.as<ast::Invalid>() && node.span.begin < node.span.end) {
      blank(text, node.span.begin, node.span.end);
      hasStandIns = true;
    }
  }
  for (const Diagnostic& error : hasStandIns ? std::vector<Diagnostic>() : all) {
    llvm::StringRef line = file.lineAt(error.span.begin);
    blank(text, line.begin() - file.text().begin(), line.end() - file.text().begin());
  }
  return errors.hasErrors();
}

/// What closes the brackets that are open in `line`.
std::string closersFor(llvm::StringRef line) {
  SourceFile file("", line);
  Diagnostics ignored;
  OpenBrackets open;
  for (const syntax::Token& token : syntax::tokenise(file, ignored))
    if (token.span.text() != "{")
      open.add(token.span);
  std::string closers;
  for (Span opener : llvm::reverse(open.all()))
    closers += OpenBrackets::closerOf(opener);
  return closers;
}

} // namespace

std::string repair(std::string text) {
  for (int round = 0; round < mostRounds && mend(text); ++round) {
  }
  return text;
}

std::string repairAround(llvm::StringRef text, uint32_t offset) {
  llvm::StringRef before = text.take_front(offset);
  before = before.drop_back(lastWordOf(before).size());
  llvm::StringRef after = text.drop_front(offset).drop_while(isInName);
  auto [restOfLine, rest] = after.split('\n');
  restOfLine = restOfLine.rtrim();
  std::string line = before.substr(before.rfind('\n') + 1).str();
  std::string start = (before + Reader::cursor).str();
  std::string closed = closersFor(line + restOfLine.str());

  // The ways in which the statement might go on, the likeliest first.
  for (const std::string& ending :
       {restOfLine.str(), restOfLine.str() + closed + ";", restOfLine.str() + closed + " {}",
        ";" + restOfLine.str(), " => {}" + restOfLine.str(), " => 0," + restOfLine.str(),
        closersFor(line) + ";", closersFor(line) + " {}", "}\"" + closersFor(line + "}\"") + ";"})
    if (std::string repaired = repair(start + ending + "\n" + rest.str());
        repaired.contains(Reader::cursor))
      return repaired;
  return "";
}

} // namespace sheer::editor
