#include "inspect/terminal.h"

#include "frontend/source/render.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace sheer::inspect {
namespace {

using Colour = llvm::raw_ostream::Colors;

bool isInWord(char character) {
  return llvm::isAlnum(character) || llvm::StringRef("%@$._-").contains(character);
}

/// A word, with any quoted part of it; or else one character.
llvm::StringRef firstToken(llvm::StringRef text) {
  size_t end = text.take_while(isInWord).size();
  if (text.substr(end).starts_with("\""))
    end = std::min(text.find('"', end + 1), text.size() - 1) + 1;
  return text.take_front(std::max<size_t>(end, 1));
}

std::optional<Colour> colourOf(llvm::StringRef token) {
  static const llvm::Regex type("^(i[0-9]+|ptr|void|float|double|half|label)$");
  if (token.starts_with("%") || token.starts_with("$"))
    return Colour::CYAN;
  if (token.starts_with("@"))
    return Colour::YELLOW;
  if (llvm::isDigit(token.ltrim('-').empty() ? ' ' : token.ltrim('-').front()) ||
      token.ends_with("\""))
    return Colour::MAGENTA;
  return type.match(token) ? std::optional(Colour::GREEN) : std::nullopt;
}

} // namespace

void printIn(Colour colour, const llvm::Twine& text, llvm::raw_ostream& out, bool isBold) {
  out.changeColor(colour, isBold) << text;
  out.resetColor();
}

void printCode(llvm::StringRef text, llvm::raw_ostream& out, llvm::StringRef comment) {
  // The first bare word of a line is its operation, or its label.
  for (bool hasSeenWord = false; out.colors_enabled() && !text.empty();) {
    if (text.starts_with(comment))
      return printIn(Colour::BRIGHT_BLACK, text, out);
    llvm::StringRef token = firstToken(text);
    text = text.drop_front(token.size());
    if (std::optional<Colour> colour = colourOf(token))
      printIn(*colour, token, out);
    else if (isInWord(token.front()) && !std::exchange(hasSeenWord, true))
      printIn(Colour::SAVEDCOLOR, token, out, /*isBold=*/true);
    else
      out << token;
  }
  out << text;
}

void printRows(const Rows& rows, llvm::raw_ostream& out, bool withSource, llvm::StringRef comment) {
  SourceLine shown;
  for (const Row& row : rows) {
    llvm::StringRef indentation = llvm::StringRef(row.text).take_while(llvm::isSpace);
    if (withSource && row.source.file && std::exchange(shown, row.source) != row.source) {
      std::string line = printable(row.source.file->line(row.source.number).trim());
      printIn(Colour::BLUE,
              indentation + comment + " " + llvm::Twine(row.source.number) + " | " + line + "\n",
              out, /*isBold=*/true);
    }
    printCode(row.text, out, comment);
    out << '\n';
    for (const std::string& sentence : row.about)
      printIn(Colour::BRIGHT_BLACK, indentation + "    " + comment + " " + sentence + "\n", out);
  }
}

} // namespace sheer::inspect
