// Readable names for values and blocks: `%total`, `%total.1`, `%total.2`, from the top down. LLVM
// would number them in the order of their making, with one counter for all names.
#pragma once

#include <llvm/IR/Function.h>

namespace sheer::lower {

/// Gives `value` a name that `numberNames` will complete.
inline void setName(llvm::Value* value, const llvm::Twine& name) {
  if (!value->getType()->isVoidTy())
    value->setName(name + ".");
}

void numberNames(llvm::Function& function);

} // namespace sheer::lower
