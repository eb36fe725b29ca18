// The formatter. It changes only the space between tokens, so it keeps each comment and cannot
// change a meaning. As with gofmt, where a long expression breaks is left to its author.
#pragma once

#include "frontend/source/diagnostics.h"

namespace sheer::editor {

/// Gives nothing if `file` has syntax errors.
std::optional<std::string> format(const SourceFile& file, Diagnostics& diagnostics);

} // namespace sheer::editor
