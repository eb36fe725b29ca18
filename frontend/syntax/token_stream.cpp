#include "frontend/syntax/token_stream.h"

#include "frontend/syntax/literals.h"
#include "frontend/syntax/simulator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <clocale>
#include <cwctype>

namespace sheer::syntax {
namespace {

bool isLetterOrDigit(char32_t character) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return iswalnum_l(character, unicode) != 0;
}

llvm::StringRef adviceOnHash(llvm::StringRef rest) {
  if (rest.starts_with("include"))
    return "remove this line: `println` is built in, and `extern fn` declares a C function";
  if (rest.starts_with("define"))
    return "write `const NAME = value;`";
  return rest.starts_with("[") ? "remove this line: every type can be copied, compared and printed"
                               : "a comment starts with `//`";
}

} // namespace

bool checkEncoding(const SourceFile& file, Diagnostics& diagnostics) {
  // A NUL is valid UTF-8, but in a source file it means UTF-16 or binary data.
  size_t bad = file.text().find('\0');
  llvm::json::isUTF8(file.text().take_front(bad), &bad);
  if (bad == llvm::StringRef::npos)
    return true;
  diagnostics.report(Span{&file}.slice(bad, 1), Message::NotUtf8);
  return false;
}

// The leading space keeps ANTLR from dropping a byte-order mark, which would shift every offset.
TokenStream::TokenStream(Span source, Diagnostics& diagnostics, llvm::StringRef suffix)
    : source_(source), diagnostics_(diagnostics), offsets_{source.begin},
      characters_((" " + source.text() + suffix).str()) {
  for (auto [index, byte] : llvm::enumerate(source.text()))
    if (!isContinuationByte(byte))
      offsets_.push_back(source.begin + index);
  offsets_.insert(offsets_.end(), suffix.size() + 1, source.end);

  UnsharedSimulator<antlr4::atn::LexerATNSimulator>::install(lexer_);
  tokens_.fill();
  for (size_t index = 0; index < tokens_.size(); ++index)
    checkToken(tokens_.get(index));
}

Span TokenStream::span(const antlr4::Token* token) const {
  if (token->getType() == antlr4::Token::EOF)
    return source_.after();
  return {source_.file, offsets_[token->getStartIndex()], offsets_[token->getStopIndex() + 1]};
}

const antlr4::Token* TokenStream::previous(const antlr4::Token* token) {
  for (size_t index = token->getTokenIndex(); index-- > 0;)
    if (tokens_.get(index)->getChannel() == antlr4::Token::DEFAULT_CHANNEL)
      return tokens_.get(index);
  return nullptr;
}

bool TokenStream::hasErrorOnLineOf(const antlr4::Token* token) const {
  return token && linesWithErrors_.contains(span(token).position().line);
}

void TokenStream::noteErrorOnLineOf(const antlr4::Token* token) {
  if (token)
    linesWithErrors_.insert(span(token).position().line);
}

template <typename... Arguments>
void TokenStream::reportOnce(Span where, Message message, const Arguments&... arguments) {
  if (linesWithErrors_.insert(where.position().line).second)
    diagnostics_.report(where, message, arguments...);
}

/// Reports the tokens that the grammar lets through although they are malformed.
void TokenStream::checkToken(const antlr4::Token* token) {
  Span where = span(token);
  llvm::StringRef text = where.text();
  switch (token->getType()) {
  case Grammar::NAME:
    // A format string with a broken hole is lexed as the name `f` and a plain string.
    if (text == "f" && where.slice(1, 1).text() == "\"")
      return reportOnce(where.slice(0, 2),
                        tokens_.get(token->getTokenIndex() + 1)->getType() == Grammar::STRING
                            ? Message::LoneBrace
                            : Message::UnclosedString);
    return checkName(where);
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
  llvm::StringRef text = character.text();
  if (text == "\"")
    return reportOnce(character, Message::UnclosedString);
  if (text == "'")
    return reportOnce(character, Message::BadCharLiteral);
  if (text == "#")
    return reportOnce(character, Message::StrayCharacter, "`#`",
                      adviceOnHash(character.file->text().drop_front(character.end)));
  bool isCurly = llvm::StringRef("“”‘’„").contains(text);
  std::string shown = "`" + text.str() + "`";
  if (!llvm::isPrint(text.front()))
    shown += llvm::formatv(" (U+{0:X-4})", static_cast<uint32_t>(takeCharacter(text)));
  reportOnce(character, isCurly ? Message::CurlyQuote : Message::StrayCharacter, shown);
}

} // namespace sheer::syntax
