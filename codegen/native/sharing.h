// Turns the internal functions and variables of a module into ones that several modules share.
#pragma once

#include <llvm/IR/Module.h>

namespace sheer::native {

void exportAs(llvm::GlobalObject& object, const llvm::Twine& symbol);
/// A body stays, but only to be inlined.
void importAs(llvm::Function& function, const llvm::Twine& symbol);
void importAs(llvm::GlobalVariable& variable, const llvm::Twine& symbol);

/// Moves the `optnone` functions of a whole program into a new module; null if it has none.
std::unique_ptr<llvm::Module> takeUnoptimised(llvm::Module& module);

} // namespace sheer::native
