// `sheer lsp`: the Language Server Protocol, over standard input and output.
#pragma once

#include "editor/workspace.h"

namespace sheer::editor {

/// Returns when the editor says so, or has gone.
llvm::Error serve(LibraryLookup library, IrPrinter printIr);

} // namespace sheer::editor
