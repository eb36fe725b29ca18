// A C program counts on start-up files and a static part of libc, which neither our JIT nor our
// call of lld has. This puts what they would do into the module itself.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace sheer::import {

/// Gives `module` an `i32 main(i32, ptr)` that runs the constructors and the original `main`, and
/// then calls `exit`, which runs the destructors. Fails if there is no `main` or the target is
/// not ours.
llvm::Error makeRunnable(llvm::Module& module);

} // namespace sheer::import
