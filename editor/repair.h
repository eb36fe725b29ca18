// Code that is being typed rarely parses. To answer questions about it, we make a copy that does,
// in which all that is left has the same offset.
#pragma once

#include "frontend/source/source_file.h"

namespace sheer::editor {

/// `text` with its open blocks closed, and its broken statements blanked out.
std::string repair(std::string text);

/// The same, but with `Reader::cursor` in place of the word that ends at `offset`, and with the
/// statement around that finished.
std::string repairAround(llvm::StringRef text, uint32_t offset);

} // namespace sheer::editor
