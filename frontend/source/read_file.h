#pragma once

#include "frontend/source/source_file.h"

#include <llvm/Support/Error.h>

namespace sheer {

/// Reads the source file at `path`; `-` is standard input.
llvm::Expected<SourceFile> readSourceFile(llvm::StringRef path);

} // namespace sheer
