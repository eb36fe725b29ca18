// IR that names no target, or that Clang made on an Intel Mac, works on our target once a few
// details are changed: both pass arguments in the same way.
#pragma once

#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace sheer::import {

bool isOurTarget(const llvm::Triple& triple);

/// Our data layout, if a module for `triple` is to have it. LLVM's readers ask this before they
/// work out the alignments that the input leaves unsaid.
std::optional<std::string> dataLayoutFor(llvm::StringRef triple, llvm::StringRef writtenLayout);

/// What Linux calls a symbol of macOS.
llvm::StringRef linuxName(llvm::StringRef symbol);

/// Leaves a module for any other target as it is.
void retarget(llvm::Module& module);

} // namespace sheer::import
