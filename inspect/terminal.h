// Prints rows, in colour if the stream has that enabled.
#pragma once

#include "inspect/subject.h"

namespace sheer::inspect {

/// `comment` is what starts one in the language of `text`: `;` for IR, `#` or `//` for assembly.
void printCode(llvm::StringRef text, llvm::raw_ostream& out, llvm::StringRef comment = ";");

void printIn(llvm::raw_ostream::Colors colour, const llvm::Twine& text, llvm::raw_ostream& out,
             bool isBold = false);

/// Source lines and explanations are comments, so the whole stays valid.
void printRows(const Rows& rows, llvm::raw_ostream& out, bool withSource = false,
               llvm::StringRef comment = ";");

} // namespace sheer::inspect
