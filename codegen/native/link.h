// Links with lld, inside this process: no compiler or linker need be installed.
#pragma once

#include "codegen/native/c_files.h"

namespace sheer::native {

// These give the bytes of the file that they make. Each also links libc and libm.

/// `objects` with the runtime. It starts at the function `main`, whatever that is called.
llvm::Expected<std::string> linkExecutable(llvm::ArrayRef<std::string> objects,
                                           const CFiles& cFiles, llvm::StringRef main);
/// `object` holds what it needs of the runtime.
llvm::Expected<std::string> linkSharedLibrary(llvm::StringRef object, const CFiles& cFiles);

/// Makes all that is in `cFiles` a part of this process, where the JIT finds it.
llvm::Error loadIntoProcess(const CFiles& cFiles);

} // namespace sheer::native
