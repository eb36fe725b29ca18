// Turns the internal functions and variables of a module into ones that several modules share.
#pragma once

#include <llvm/IR/Module.h>

namespace sheer::native {

inline void exportAs(llvm::GlobalObject& object, const llvm::Twine& symbol) {
  object.setName(symbol);
  object.setLinkage(llvm::GlobalValue::ExternalLinkage);
}

/// A body stays, but only to be inlined.
inline void importAs(llvm::Function& function, const llvm::Twine& symbol) {
  function.setName(symbol);
  function.setLinkage(function.isDeclaration() ? llvm::GlobalValue::ExternalLinkage
                                               : llvm::GlobalValue::AvailableExternallyLinkage);
  function.setDSOLocal(false);
}

inline void importAs(llvm::GlobalVariable& variable, const llvm::Twine& symbol) {
  exportAs(variable, symbol);
  variable.setInitializer(nullptr);
  variable.setDSOLocal(false);
}

} // namespace sheer::native
