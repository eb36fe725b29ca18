// The generated lexer and parser. Only files in this folder include them.
#pragma once

// ANTLR undefines EOF, which the standard headers below still need.
#include <llvm/Support/ScopedPrinter.h>

// clang-format off
#include <SheerLexer.h>
#include <SheerParser.h>
// clang-format on

namespace sheer::syntax {

using Grammar = grammar::SheerParser;

} // namespace sheer::syntax
