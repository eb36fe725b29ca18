// Makes IR look as a teacher would write it, and keeps it valid.
#pragma once

#include <llvm/IR/Module.h>

namespace sheer::inspect {

/// Gives each `%3` a name that says what it is.
void nameValues(llvm::Function& function);

/// Removes what only tools care about: debug information, metadata, markers for the optimiser, and
/// all that the defined functions do not use. Mangled names become readable.
void removeClutter(llvm::Module& module);

/// Removes the attributes that are only hints.
void removeAttributes(llvm::Module& module);

void removeTarget(llvm::Module& module);

} // namespace sheer::inspect
