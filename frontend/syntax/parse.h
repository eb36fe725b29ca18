// The first stage: from source text to tokens, and from tokens to a syntax tree.
#pragma once

#include "frontend/source/diagnostics.h"
#include "frontend/syntax/ast.h"

#include <memory>

namespace sheer::syntax {

struct Token {
  /// "name", "keyword", "integer", "comment" and so on.
  llvm::StringRef kind;
  Span span;
};

/// All tokens of `file`, comments too.
std::vector<Token> tokenise(const SourceFile& file, Diagnostics& diagnostics);

/// Always gives a tree: a statement with a syntax error becomes an `ast::Invalid`.
std::unique_ptr<ast::File> parse(const SourceFile& file, Diagnostics& diagnostics);

/// The same for an input of the REPL, which may end with an expression, and without its last `;`.
std::unique_ptr<ast::File> parseInput(const SourceFile& file, Diagnostics& diagnostics);

} // namespace sheer::syntax
