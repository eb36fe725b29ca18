// Shows what the front end makes of a program.
#pragma once

#include "frontend/ownership/ownership.h"
#include "frontend/syntax/parse.h"

namespace sheer::inspect {

void printTokens(llvm::ArrayRef<syntax::Token> tokens, llvm::raw_ostream& out);

void printAst(const ast::File& tree, llvm::raw_ostream& out);

/// With the type of each expression, and whether each use of a place copies, moves or borrows.
void printTypedTree(const typed::Function& function, llvm::raw_ostream& out);

} // namespace sheer::inspect
