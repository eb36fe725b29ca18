#pragma once

#include <llvm/IR/Module.h>

namespace sheer::lift {

/// Turns registers, flags and what it can of each frame into plain values, and tidies up after
/// that.
void clean(llvm::Module& module);

} // namespace sheer::lift
