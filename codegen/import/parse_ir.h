// Runs LLVM's parser and verifier in such a way that no input ends the process, and finds where in
// the user's file each instruction came from.
#pragma once

#include "codegen/import/ir_text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>

#include <memory>

namespace sheer::import {

/// The bytes of the user's file that each function and instruction was read from.
using Locations = llvm::DenseMap<const llvm::Value*, Span>;

struct ParsedIr {
  /// Null if the text could not be parsed; then `error` is why, in LLVM's words.
  std::unique_ptr<llvm::Module> module;
  std::string error;
  uint32_t errorOffset = 0;
  Locations locations;
};

/// Does not verify the module.
ParsedIr parseIr(const IrText& text, llvm::LLVMContext& context, bool wantsLocations);

/// What the verifier has against `module`; empty if nothing. Debug information that is broken or
/// out of date is no reason to refuse a program, and is dropped.
std::string verify(llvm::Module& module);

} // namespace sheer::import
