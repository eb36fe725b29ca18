// Views and remarks find their way back to the source by debug locations. For IR that has none,
// the source is the `.ll` file itself.
#pragma once

#include "codegen/import/parse_ir.h"

namespace sheer::import {

/// Points every function and instruction at its line of `file`. No DWARF will come of it.
void addLines(llvm::Module& module, const SourceFile& file, const Locations& locations);

} // namespace sheer::import
