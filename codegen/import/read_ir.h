// Takes anybody's LLVM IR as input: text or bitcode, old or new, from a compiler or typed by hand.
#pragma once

#include "frontend/source/diagnostics.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <optional>

namespace sheer::import {

/// Goes by the extension if that is `.ll`, `.bc` or `.shr`, and otherwise by the contents.
bool isIr(llvm::StringRef path, llvm::StringRef contents);

struct ImportedIr {
  std::unique_ptr<llvm::Module> module;
  const SourceFile* file = nullptr;
  /// Where each global is named. `spanOf` fills it when first asked, which most runs never do.
  mutable llvm::StringMap<Span> names;

  /// The name of `value` where it is declared or defined; for bitcode, the start of the file.
  Span spanOf(const llvm::GlobalValue& value) const;
};

/// A verified module, or nothing after an error. With `wantsLines`, text that has no debug
/// information gets locations that point at its own lines. `file` has to outlive the result.
std::optional<ImportedIr> readIr(const SourceFile& file, llvm::LLVMContext& context,
                                 Diagnostics& diagnostics, bool wantsLines);

} // namespace sheer::import
