#pragma once

#include <llvm/Support/raw_ostream.h>

namespace sheer::inspect {

/// Prints the labels and instructions of the functions in `assembly`, without directives or data.
void printTidyAssembly(llvm::StringRef assembly, llvm::raw_ostream& out);

} // namespace sheer::inspect
