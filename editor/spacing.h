#pragma once

#include "frontend/syntax/parse.h"

namespace sheer::editor {

/// Whether a space goes between two tokens on one line.
bool needsSpace(const syntax::Token& left, const syntax::Token& right);

/// Whether `token` is one of the symbols or keywords in `spellings`.
inline bool is(const syntax::Token& token, std::initializer_list<llvm::StringRef> spellings) {
  return llvm::is_contained(spellings, token.span.text());
}

} // namespace sheer::editor
