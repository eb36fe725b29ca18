// Puts a syntax error in our own words, with the fix where one can be guessed.
#pragma once

#include "frontend/syntax/token_stream.h"

namespace sheer::syntax {

void explainSyntaxError(antlr4::Parser& parser, const antlr4::RecognitionException& error,
                        TokenStream& tokens, Diagnostics& diagnostics);

} // namespace sheer::syntax
