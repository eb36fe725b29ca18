// Shows what the front end makes of a program.
#pragma once

#include "frontend/ownership/ownership.h"
#include "frontend/syntax/parse.h"
#include "inspect/subject.h"

namespace sheer::inspect {

void printTokens(llvm::ArrayRef<syntax::Token> tokens, llvm::raw_ostream& out);

void printAst(const ast::File& tree, llvm::raw_ostream& out);

/// The part of `tree` that `function` comes from.
Rows listAst(const ast::File& tree, const typed::Function& function);

/// With the type of each expression, and whether each use of a place copies, moves or borrows.
void printTypedTree(const typed::Function& function, llvm::raw_ostream& out);

// ---- ir_structure.cpp: the same for a file of IR

std::vector<syntax::Token> tokeniseIr(const SourceFile& file);
void printIrTree(const Subject& subject, llvm::raw_ostream& out);

} // namespace sheer::inspect
