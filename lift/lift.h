// From x86-64 machine code back to LLVM IR that runs. docs/lifting.md explains the stages:
//
//   machine/    ELF -> instructions -> basic blocks
//   semantics/  what each instruction does, as IR
//   translate/  signatures, frames, data, control flow, and the cleaning up
#pragma once

#include "lift/machine/function.h"

#include <llvm/IR/Module.h>

namespace sheer::lift {

struct Options {
  /// If it leaves some functions out, the module only declares those, and the data.
  std::function<bool(llvm::StringRef name)> isChosen;
  bool isRaw = false;
  /// Whether to make the `listing` and the `graphs`, and give each instruction its line there.
  bool hasLines = false;
};

struct Lifted {
  std::unique_ptr<llvm::Module> module;
  std::vector<std::string> functions;
  std::string listing;
  /// For each block of each function: its text, and the blocks that can follow it.
  llvm::StringMap<std::vector<std::pair<std::string, std::vector<unsigned>>>> graphs;
};

/// Fails, with the instruction and its address, where the result might not do the same.
llvm::Expected<Lifted> lift(const Binary& binary, llvm::StringRef name, llvm::LLVMContext& context,
                            const Options& options);

/// Takes the lines out of the module, and shows their machine code as comments instead.
void print(Lifted& lifted, llvm::raw_ostream& out);

} // namespace sheer::lift
