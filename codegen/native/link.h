// Makes an executable with lld, inside this process: no compiler or linker need be installed.
#pragma once

#include <llvm/Support/Error.h>

namespace sheer::native {

/// Links `object` with the runtime, libc and libm, and gives the bytes of the executable.
llvm::Expected<std::string> link(llvm::StringRef object);

} // namespace sheer::native
