// The fourth stage: from typed trees to LLVM IR. It cannot fail, since all errors are found by now.
#pragma once

#include "codegen/attributes.h"
#include "frontend/ownership/ownership.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace sheer::lower {

struct Options {
  /// Whether scalar variables become phi nodes, or stack slots with loads and stores.
  enum class Variables : uint8_t { Ssa, Alloca };
  Variables variables = Variables::Ssa;
  bool isChecked = true;
  /// With DWARF, and with a list of the calls that are under way.
  bool isDebugged = false;
  /// What C's `main` is called.
  llvm::StringRef mainSymbol = "main";
  /// For a module that is one of many: which functions to define rather than just declare, and how
  /// many sites the others have. The caller has to give those that are declared their linkage.
  std::function<bool(const typed::Function&)> needsBody = [](const typed::Function&) {
    return true;
  };
  size_t firstSite = 0;
};

/// The function that runs the top-level code and then `main`.
constexpr llvm::StringRef entrySymbol = "sheer.entry";

/// What a lowering made, beside the IR.
struct Lowered {
  llvm::MapVector<const typed::Function*, std::string> symbols;
  /// These are valid until the module is optimised.
  llvm::MapVector<const typed::Variable*, llvm::GlobalVariable*> globals;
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

/// The `export`s, with the top-level code to be run when they are loaded.
Lowered lowerLibrary(const ownership::CheckedProgram& program, llvm::Module& module,
                     Options options);

// A large program is lowered in parts instead. The first has the entry, each later one the
// functions that `next` gives until it gives null, and the last has the C `main` with the sites of
// all.
Lowered lowerFirstPart(const ownership::CheckedProgram& program, llvm::Module& module,
                       Options options);
Lowered lowerLaterPart(llvm::function_ref<const typed::Function*()> next, llvm::Module& module,
                       Options options);
Lowered lowerLastPart(std::vector<Span> sites, llvm::Module& module, Options options);

/// A whole program whose `main` runs the tests.
Lowered lowerTests(const ownership::CheckedProgram& program, llvm::Module& module, Options options);

/// Each of the user's functions, called or not, and kept alive through optimisation: for looking
/// at.
Lowered lowerFunctions(const ownership::CheckedProgram& program, llvm::Module& module,
                       Options options);

/// One input of the REPL, which ends by dropping `discarded`. `extra` are defined although unused.
Lowered lowerInput(const ownership::CheckedProgram& program,
                   llvm::ArrayRef<const typed::Variable*> discarded,
                   llvm::ArrayRef<const typed::Function*> extra, llvm::Module& module,
                   Options options);

} // namespace sheer::lower
