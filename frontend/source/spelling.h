// Finds what a misspelt name was meant to be.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace sheer {

/// The one of `candidates` that is spelt most like `name`; nothing if none is close.
llvm::StringRef closestSpelling(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates);

} // namespace sheer
