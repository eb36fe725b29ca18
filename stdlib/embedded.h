// The standard library and the runtime, as they are built into `sheer`.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace sheer::embedded {

/// The contents of a file of this folder, such as "core/map.shr", or of one that is built from the
/// runtime: "runtime.bc", "fast_paths.bc", "runtime.o" or the object of a `.s` file. Empty if there
/// is no such file.
llvm::StringRef file(llvm::StringRef name);

/// The source of the standard module at `path`, such as "math".
inline llvm::StringRef module(llvm::StringRef path) {
  return file(path.str() + ".shr");
}

} // namespace sheer::embedded
