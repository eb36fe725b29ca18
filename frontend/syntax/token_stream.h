// Runs ANTLR's lexer over a piece of source, and ties its tokens back to our byte ranges.
#pragma once

#include "frontend/source/diagnostics.h"
#include "frontend/syntax/antlr.h"

namespace sheer::syntax {

/// ANTLR throws on text that is not UTF-8, so this check comes before any `TokenStream`.
bool checkEncoding(const SourceFile& file, Diagnostics& diagnostics);

class TokenStream {
public:
  /// The tokens of `suffix` follow those of `source`, and have empty spans.
  TokenStream(Span source, Diagnostics& diagnostics, llvm::StringRef suffix = "");

  antlr4::CommonTokenStream& antlr() { return tokens_; }
  Span span(const antlr4::Token* token) const;
  /// The last token before `token` that is not a comment, or null.
  const antlr4::Token* previous(const antlr4::Token* token);
  bool startsLine(const antlr4::Token* token);
  size_t indentation(const antlr4::Token* token) const;
  /// Whether `token` comes after the statement that begins at `first`. Lines that are indented
  /// further belong to that, as the body of Python's `if` does.
  bool startsAnother(const antlr4::Token* token, const antlr4::Token* first);
  /// Whether `token` is `else` or starts a declaration.
  bool comesAfterBlock(const antlr4::Token* token) const;
  /// What the parser finds wrong with a line that already has an error would only be an echo.
  bool hasErrorOnLineOf(const antlr4::Token* token) const;
  void noteErrorOnLineOf(const antlr4::Token* token);

private:
  // bad_tokens.cpp
  void checkToken(const antlr4::Token* token);
  void checkName(Span name);
  void reportFormatString(Span opening, const antlr4::Token* rest);
  void reportUnclosed(Span opening);
  void reportTripleQuotes(Span opening);
  void reportCharacter(Span character);
  template <typename... Arguments>
  void reportOnce(Span where, Message message, const Arguments&... arguments);

  Span source_;
  Diagnostics& diagnostics_;
  /// ANTLR counts characters; this gives the byte offset of each, and of the end.
  std::vector<uint32_t> offsets_;
  std::set<unsigned> linesWithErrors_;
  antlr4::ANTLRInputStream characters_;
  grammar::SheerLexer lexer_{&characters_};
  antlr4::CommonTokenStream tokens_{&lexer_};
};

} // namespace sheer::syntax
