// Names in text that may be wrong or unfinished.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace sheer {

bool isInName(char byte);

/// The name, or the start of one, that `text` ends with; it may be empty.
llvm::StringRef lastWordOf(llvm::StringRef text);

/// The one of `candidates` that is spelt most like `name`; nothing if none is close.
llvm::StringRef closestSpelling(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates);

} // namespace sheer
