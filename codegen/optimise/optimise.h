// The fifth stage: LLVM's optimiser.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace llvm {
class PassInstrumentationCallbacks;
class TargetMachine;
} // namespace llvm

namespace sheer {

struct Optimisation {
  /// The pipeline of `-O<level>`. At level 0 that is no pass at all.
  unsigned level;
  /// If there are any, written as for `opt -passes=`, they run in place of that pipeline.
  llvm::StringRef passes;
  /// Sheer's own IR has its own pipelines. Any other gets LLVM's, as from `opt`.
  bool isSheer;
  llvm::PassInstrumentationCallbacks* callbacks = nullptr;
};

/// Without a `machine`, the passes know nothing of what instructions cost.
llvm::Error optimise(llvm::Module& module, llvm::TargetMachine* machine, Optimisation wanted);

} // namespace sheer
