// Reads the values of literal tokens. Each function reports a malformed one and gives a stand-in.
#pragma once

#include "frontend/source/diagnostics.h"
#include "frontend/syntax/ast.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace sheer::syntax {

/// Removes the first character from valid UTF-8 `text`, and returns it.
char32_t takeCharacter(llvm::StringRef& text);
void appendCharacter(std::string& text, char32_t character);

uint64_t integerValue(Span token, Diagnostics& diagnostics);
char32_t charValue(Span token, Diagnostics& diagnostics);
std::string stringValue(Span token, Diagnostics& diagnostics);

/// Splits a format string into text and holes; `parseHole` gets the expression of each hole.
ast::FormatString formatValue(Span token, Diagnostics& diagnostics,
                              llvm::function_ref<const ast::Node*(Span)> parseHole);

} // namespace sheer::syntax
