// What `sheer disasm` prints.
#pragma once

#include "lift/machine/function.h"

namespace sheer::lift {

void printSections(const Binary& binary, llvm::raw_ostream& out);
void printSymbols(const Binary& binary, llvm::raw_ostream& out);

/// The instruction at `index`, with names in place of addresses.
std::string textOf(const Function& function, unsigned index);

/// Its name on one line, and then a line for each label and each instruction.
void printFunction(const Function& function, llvm::raw_ostream& out);

/// The same for each function that is chosen.
void printCode(const Binary& binary, llvm::function_ref<bool(llvm::StringRef)> isChosen,
               llvm::raw_ostream& out);

} // namespace sheer::lift
