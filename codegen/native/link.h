// Makes an executable with lld, inside this process: no compiler or linker need be installed.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace sheer::native {

/// Links `objects` with the runtime, libc and libm, and gives the bytes of the executable.
llvm::Expected<std::string> link(llvm::ArrayRef<std::string> objects);

} // namespace sheer::native
