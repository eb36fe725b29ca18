#include "frontend/syntax/token_stream.h"

#include "frontend/syntax/simulator.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

namespace sheer::syntax {

bool checkEncoding(const SourceFile& file, Diagnostics& diagnostics) {
  // A NUL is valid UTF-8, but in a source file it means UTF-16 or binary data.
  size_t bad = file.text().find('\0');
  llvm::json::isUTF8(file.text().take_front(bad), &bad);
  if (bad == llvm::StringRef::npos)
    return true;
  diagnostics.report(Span{&file}.slice(bad, 1), Message::NotUtf8,
                     file.text().contains('\0') ? "it is binary data, or UTF-16"
                                                : "it may be Latin-1");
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

bool TokenStream::startsLine(const antlr4::Token* token) {
  const antlr4::Token* before = previous(token);
  return !before || span(before).position().line != span(token).position().line;
}

size_t TokenStream::indentation(const antlr4::Token* token) const {
  return source_.file->lineAt(span(token).begin).find_first_not_of(" \t");
}

bool TokenStream::startsAnother(const antlr4::Token* token, const antlr4::Token* first) {
  return !llvm::is_contained({"{", "else", "elif"}, span(token).text()) && startsLine(token) &&
         indentation(token) <= indentation(first);
}

bool TokenStream::comesAfterBlock(const antlr4::Token* token) const {
  return llvm::is_contained(
      {"else", "fn", "struct", "enum", "impl", "const", "import", "extern", "pub", "export"},
      span(token).text());
}

bool TokenStream::hasErrorOnLineOf(const antlr4::Token* token) const {
  return token && linesWithErrors_.contains(span(token).position().line);
}

void TokenStream::noteErrorOnLineOf(const antlr4::Token* token) {
  if (token)
    linesWithErrors_.insert(span(token).position().line);
}

} // namespace sheer::syntax
