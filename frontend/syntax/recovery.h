// What happens when the parser meets a token that does not fit. ANTLR's own strategy guesses at
// repairs and talks about the grammar. Ours says what was expected, skips the rest of the statement
// and goes on with the next, so that each mistake gives one message.
#pragma once

#include "frontend/syntax/token_stream.h"

namespace sheer::syntax {

std::shared_ptr<antlr4::ANTLRErrorStrategy> makeErrorStrategy(TokenStream& tokens,
                                                              Diagnostics& diagnostics);

} // namespace sheer::syntax
