// The rules for what may cross between Sheer and C, in either direction.
#pragma once

#include "frontend/check/declarations.h"

namespace sheer {

/// Reports each part of the signature of an `extern` or an `export` that C has no counterpart for.
void checkCSignature(const FunctionDecl& declaration, Diagnostics& diagnostics);

/// Reports an `export` whose name is not free for a C symbol.
void checkExportedName(const typed::Function& function, llvm::ArrayRef<typed::Function*> earlier,
                       Diagnostics& diagnostics);

/// Checks the callbacks and the variadic arguments in a call of an `extern` function.
void checkCCall(const typed::Call& call, Diagnostics& diagnostics);

} // namespace sheer
