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

  // Only `parseTokens` fills in the rest, and not for a comment.
  /// The rule of the grammar that spells this token out, and whether it starts with it.
  llvm::StringRef rule;
  bool startsRule = false;
  /// Whether it starts a declaration, a statement, an arm, a field or a variant.
  bool startsEntry = false;
  /// For a `{`: the index of the first token of what it is the body of.
  size_t owner = 0;
};

/// All tokens of `file`, comments too.
std::vector<Token> tokenise(const SourceFile& file, Diagnostics& diagnostics);

/// The same, each with its part in the grammar. `file` must have no syntax errors.
std::vector<Token> parseTokens(const SourceFile& file);

std::vector<llvm::StringRef> keywords();

/// Always gives a tree: a statement with a syntax error becomes an `ast::Invalid`.
std::unique_ptr<ast::File> parse(const SourceFile& file, Diagnostics& diagnostics);

/// The same for an input of the REPL, which may end with an expression, and without its last `;`.
std::unique_ptr<ast::File> parseInput(const SourceFile& file, Diagnostics& diagnostics);

} // namespace sheer::syntax
