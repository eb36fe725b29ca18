// LLVM's bitcode reader trusts its input: one wrong bit can make it crash, abort or take all the
// memory there is. So a child process tries the file first.
#pragma once

#include "frontend/source/diagnostics.h"

#include <llvm/IR/Module.h>

#include <memory>

namespace sheer::import {

/// A verified module, or null after an error.
std::unique_ptr<llvm::Module> readBitcode(const SourceFile& file, llvm::LLVMContext& context,
                                          Diagnostics& diagnostics);

} // namespace sheer::import
