// The fourth stage: from typed trees to LLVM IR. It cannot fail, since all errors are found by now.
#pragma once

#include "frontend/ownership/ownership.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace sheer::lower {

struct Options {
  /// Whether scalar variables become phi nodes, or stack slots with loads and stores.
  enum class Variables : uint8_t { Ssa, Alloca };
  Variables variables = Variables::Ssa;
  bool isChecked = true;
};

/// The attribute of a parameter that takes the position of a call, as an index into `sites`.
constexpr llvm::StringRef siteAttribute = "sheer-site";

/// What a lowering made, beside the IR.
struct Lowered {
  llvm::DenseMap<const typed::Function*, std::string> symbols;
  /// The C functions that the user's code calls.
  std::vector<const typed::Function*> externs;
  std::vector<Span> sites;

  /// Where in the source `call` reports a trap, if it can.
  std::optional<Span> siteOf(const llvm::CallInst& call) const;
};

// `module` must have its data layout.

/// A whole program, with a C `main`.
Lowered lowerProgram(const ownership::CheckedProgram& program, llvm::Module& module,
                     Options options);

/// The same, but `main` runs the tests.
Lowered lowerTests(const ownership::CheckedProgram& program, llvm::Module& module, Options options);

/// Each of the user's functions, called or not, and kept alive through optimisation: for looking
/// at.
Lowered lowerFunctions(const ownership::CheckedProgram& program, llvm::Module& module,
                       Options options);

} // namespace sheer::lower
