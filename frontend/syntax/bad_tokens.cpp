// Reports the tokens that the grammar lets through although they are malformed.

#include "frontend/syntax/literals.h"
#include "frontend/syntax/token_stream.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>

#include <clocale>
#include <cwctype>
#include <ranges>

namespace sheer::syntax {
namespace {

bool isLetterOrDigit(char32_t character) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return iswalnum_l(character, unicode) != 0;
}

llvm::StringRef adviceOnHash(llvm::StringRef rest) {
  if (rest.starts_with("include <math.h>"))
    return "write `import math;`";
  if (rest.starts_with("include"))
    return "remove this line: `println` is built in, and `extern fn` declares a C function";
  if (rest.starts_with("define"))
    return "write `const NAME = value;`";
  return rest.starts_with("[") ? "remove this line: every type can be copied, compared and printed"
                               : "a comment starts with `//`";
}

/// For a character that a word processor or another language has put there.
std::string adviceOnCharacter(char32_t character) {
  constexpr char32_t wideToAscii = U'！' - '!';
  if (character == '`')
    return "write `f\"Hello {name}\"`";
  if (character >= U'！' && character <= U'～')
    return llvm::formatv("write the plain `{0}`", static_cast<char>(character - wideToAscii));
  if (std::u32string_view(U"‐‑–—−").contains(character))
    return "write the plain `-`";
  if (character >= 0x300 && character <= 0x36F)
    return "this accent is stored apart from its letter: type the letter again, or save the file "
           "in the form NFC";
  return llvm::sys::unicode::isPrintable(static_cast<int>(character))
             ? ""
             : "it is invisible; delete it";
}

constexpr llvm::StringRef tripleQuotes = R"(""")";
constexpr std::array<llvm::StringRef, 5> curlyQuotes{"“", "”", "‘", "’", "„"};

} // namespace

template <typename... Arguments>
void TokenStream::reportOnce(Span where, Message message, const Arguments&... arguments) {
  if (linesWithErrors_.insert(where.position().line).second)
    diagnostics_.report(where, message, arguments...);
}

void TokenStream::checkToken(const antlr4::Token* token) {
  Span where = span(token);
  llvm::StringRef text = where.text();
  switch (token->getType()) {
  case Grammar::NAME:
    // A format string with a broken hole is lexed as the name `f` and a plain string.
    if (text == "f" && where.slice(1, 1).text() == "\"")
      return reportFormatString(where.slice(0, 2), tokens_.get(token->getTokenIndex() + 1));
    return checkName(where);
  case Grammar::STRING:
    if (where.slice(0, 3).text() == tripleQuotes)
      reportTripleQuotes(where.slice(0, 3));
    return;
  case Grammar::UNKNOWN: return reportCharacter(where);
  case Grammar::SHEBANG:
    if (where.begin != 0)
      reportOnce(where.slice(0, 2), Message::MisplacedShebang);
    return;
  case Grammar::BLOCK_COMMENT:
    if (!text.drop_front(2).ends_with("*/"))
      reportOnce(where.slice(0, 2), Message::UnclosedComment);
    return;
  default: return;
  }
}

void TokenStream::reportFormatString(Span opening, const antlr4::Token* rest) {
  if (rest->getType() != Grammar::STRING)
    return reportUnclosed(opening);
  llvm::StringRef text = span(rest).text();
  reportOnce(opening, text.contains("{}")   ? Message::EmptyHole
                      : text.contains("['") ? Message::BadCharLiteral
                                            : Message::LoneBrace);
}

void TokenStream::reportUnclosed(Span opening) {
  llvm::StringRef line = opening.file->lineAt(opening.begin);
  llvm::StringRef rest = line.drop_front(opening.text().begin() - line.begin());
  for (llvm::StringRef quote : curlyQuotes)
    if (size_t offset = rest.find(quote); offset != llvm::StringRef::npos)
      return reportOnce(opening.slice(offset, quote.size()), Message::CurlyQuote,
                        "`" + quote + "`");
  reportOnce(opening, Message::UnclosedString);
}

/// The lines between the quotes are not code, so nothing is said about them.
void TokenStream::reportTripleQuotes(Span opening) {
  if (linesWithErrors_.contains(opening.position().line))
    return;
  reportOnce(opening, Message::TripleQuotes);
  size_t end = opening.file->text().find(tripleQuotes, opening.end);
  if (end != llvm::StringRef::npos)
    linesWithErrors_.insert_range(
        std::views::iota(opening.position().line, opening.file->position(end).line + 1));
}

void TokenStream::checkName(Span name) {
  for (llvm::StringRef rest = name.text(); !rest.empty();) {
    size_t offset = name.text().size() - rest.size();
    size_t sizeBefore = rest.size();
    char32_t character = takeCharacter(rest);
    if (character > 0x7F && !isLetterOrDigit(character))
      return reportCharacter(name.slice(offset, sizeBefore - rest.size()));
  }
}

void TokenStream::reportCharacter(Span character) {
  // Choosing the advice may read the whole line.
  if (linesWithErrors_.contains(character.position().line))
    return;
  llvm::StringRef text = character.text();
  if (text == "\"")
    return reportUnclosed(character);
  if (text == "'" && character.file->lineAt(character.begin).count('\'') % 2 == 1)
    return reportOnce(character, Message::StrayCharacter, "a lone `'`",
                      "end the `char` with another");
  if (text == "'")
    return reportOnce(character, Message::BadCharLiteral);
  if (text == "#")
    return reportOnce(character, Message::StrayCharacter, "`#`",
                      adviceOnHash(character.file->text().drop_front(character.end)));
  bool isCurly = llvm::is_contained(curlyQuotes, text);
  std::string shown = "`" + text.str() + "`";
  char32_t code = takeCharacter(text);
  if (code < ' ' || code > '~')
    shown += llvm::formatv(" (U+{0:X-4})", static_cast<uint32_t>(code));
  reportOnce(character, isCurly ? Message::CurlyQuote : Message::StrayCharacter, shown,
             adviceOnCharacter(code));
}

} // namespace sheer::syntax
