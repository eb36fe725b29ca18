// The fifth stage: LLVM's optimiser.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace sheer {

/// Runs the pipeline of `-O<level>`. At level 0 that is no pass at all.
void optimise(llvm::Module& module, llvm::TargetMachine& machine, unsigned level);

/// Runs just `passes`, written as for `opt -passes=`.
llvm::Error runPasses(llvm::Module& module, llvm::TargetMachine& machine, llvm::StringRef passes);

} // namespace sheer
