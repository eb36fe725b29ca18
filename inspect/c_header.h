#pragma once

#include "frontend/check/tree.h"

namespace sheer::inspect {

/// A header, for C and C++, that declares `exports` and the types that they use.
void printCHeader(llvm::ArrayRef<typed::Function*> exports, llvm::raw_ostream& out);

} // namespace sheer::inspect
