// Shows diagnostics: to people, with the source lines that they point at, and to tools, as JSON.
#pragma once

#include "frontend/source/diagnostics.h"

#include <llvm/Support/raw_ostream.h>

namespace sheer {

/// `text` as it is safe to send to a terminal: tabs as spaces, and no control characters.
std::string printable(llvm::StringRef text);

/// Uses colour if `out` has it enabled.
void renderText(const Diagnostics& diagnostics, llvm::raw_ostream& out);
void renderJson(const Diagnostics& diagnostics, llvm::raw_ostream& out);

} // namespace sheer
