// Splits the text of IR into tokens. LLVM's own lexer stops at a word that it no longer knows, and
// it is just such text that has to be upgraded or explained.
#pragma once

#include "frontend/source/source_file.h"

#include <string>
#include <vector>

namespace sheer::import {

/// The first token of `text` from `offset` on that is not a comment; empty at the end. A name
/// includes its `%`, `@` or `!`, a label its `:` and a string its `c`.
llvm::StringRef nextToken(llvm::StringRef text, size_t offset);

/// `a b` for `@"a\20b"`, and `loop` for `%loop` or `loop:`.
std::string nameIn(llvm::StringRef token);

bool isOpeningBracket(llvm::StringRef token);
bool isClosingBracket(llvm::StringRef token);

class Tokens {
public:
  explicit Tokens(const SourceFile& file);

  const SourceFile& file() const { return file_; }
  size_t size() const { return tokens_.size(); }
  /// Empty beyond either end, so that looking around needs no checks.
  llvm::StringRef operator[](size_t index) const {
    return index < size() ? tokens_[index].span.text() : "";
  }
  Span span(size_t index) const;
  /// The first token that ends after `offset`.
  size_t at(uint32_t offset) const;

  /// The bracket that matches the one at `index`. Any other token is its own partner.
  size_t partner(size_t index) const { return index < size() ? tokens_[index].partner : index; }
  /// The token after this one, or after all that this one opens.
  size_t after(size_t index) const { return std::max(index, partner(index)) + 1; }
  bool startsLine(size_t index) const;
  size_t startOfLine(size_t index) const;
  /// The first token of the next line. Brackets carry a line on.
  size_t endOfLine(size_t index) const;
  /// The first token from `index` on that is the name of a global.
  size_t nextGlobal(size_t index) const;
  /// The names of functions and variables where they are declared or defined.
  std::vector<size_t> globalDefinitions() const;

private:
  struct Token {
    Span span;
    size_t partner;
  };

  const SourceFile& file_;
  std::vector<Token> tokens_;
};

} // namespace sheer::import
