// The protocol counts lines from 0, and columns in units of UTF-16. We count bytes.
#pragma once

#include "frontend/source/source_file.h"

#include <llvm/Support/LSP/Protocol.h>

namespace sheer::editor {

namespace lsp = llvm::lsp;

/// A position past the end of its line, or of the file, means that end.
uint32_t offsetOf(const SourceFile& file, lsp::Position position);
lsp::Range rangeOf(const SourceFile& file, uint32_t begin, uint32_t end);

} // namespace sheer::editor
