// The parser notices a wrong brace only when it runs out of them. Indentation shows which it was.
#pragma once

#include "frontend/syntax/token_stream.h"

namespace sheer::syntax {

/// The `{` that lacks its `}`: the first whose `}` is indented for a block further out.
Span findUnclosedBrace(TokenStream& tokens, const antlr4::Token* first, const antlr4::Token* last);

/// The first `}` that ends a whole declaration, but is indented further than that; or else `last`.
Span findExtraBrace(TokenStream& tokens, const antlr4::Token* last);

} // namespace sheer::syntax
