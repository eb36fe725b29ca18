// Prints IR as a teacher would write it: just the functions asked for and what they use, with a
// name for every value, and without attributes or metadata. What is printed is still valid IR.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace sheer::inspect {

/// Gives the comment for the line of a call, or nothing.
using CallComment = llvm::function_ref<std::string(const llvm::CallInst&)>;

/// The functions in `names` come first, in that order; the others become declarations.
void keepOnly(llvm::Module& module, llvm::ArrayRef<std::string> names);

/// `module` is tidied in place, and is of no other use afterwards.
void printTidyIr(llvm::Module& module, llvm::ArrayRef<std::string> functions, CallComment commentOn,
                 llvm::raw_ostream& out);

} // namespace sheer::inspect
