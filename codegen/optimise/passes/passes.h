// Sheer's own passes. Each is one file, which says what it does and why that is safe, and each can
// be run alone: `sheer passes FILE --passes NAME`.
//
// A pass is a class with a `run` method. That gets the results of analyses from a manager, changes
// the IR, and says which results still hold.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>

namespace sheer::passes {

using llvm::FunctionAnalysisManager;
using llvm::ModuleAnalysisManager;
using llvm::PreservedAnalyses;

struct SpecialiseLambdas : llvm::PassInfoMixin<SpecialiseLambdas> {
  static llvm::StringRef name() { return "specialise-lambdas"; }
  static PreservedAnalyses run(llvm::Module& module, ModuleAnalysisManager& analyses);
};

struct SkipOneOffCode : llvm::PassInfoMixin<SkipOneOffCode> {
  static llvm::StringRef name() { return "skip-one-off-code"; }
  static PreservedAnalyses run(llvm::Module& module, ModuleAnalysisManager& analyses);
};

struct DescribeRuntime : llvm::PassInfoMixin<DescribeRuntime> {
  static llvm::StringRef name() { return "describe-runtime"; }
  static PreservedAnalyses run(llvm::Module& module, ModuleAnalysisManager& analyses);
};

struct InlineRuntime : llvm::PassInfoMixin<InlineRuntime> {
  static llvm::StringRef name() { return "inline-runtime"; }
  static PreservedAnalyses run(llvm::Module& module, ModuleAnalysisManager& analyses);
};

struct CompilePrintf : llvm::PassInfoMixin<CompilePrintf> {
  static llvm::StringRef name() { return "compile-printf"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct LimitInlining : llvm::PassInfoMixin<LimitInlining> {
  static llvm::StringRef name() { return "limit-inlining"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct WidenBools : llvm::PassInfoMixin<WidenBools> {
  static llvm::StringRef name() { return "widen-bools"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct TestDistances : llvm::PassInfoMixin<TestDistances> {
  static llvm::StringRef name() { return "test-distances"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct LoopTailRecursion : llvm::PassInfoMixin<LoopTailRecursion> {
  static llvm::StringRef name() { return "loop-tail-recursion"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct UnrollRecursion : llvm::PassInfoMixin<UnrollRecursion> {
  static llvm::StringRef name() { return "unroll-recursion"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct MergePureCalls : llvm::PassInfoMixin<MergePureCalls> {
  static llvm::StringRef name() { return "merge-pure-calls"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct InlineBaseCase : llvm::PassInfoMixin<InlineBaseCase> {
  static llvm::StringRef name() { return "inline-base-case"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct HoistChecks : llvm::PassInfoMixin<HoistChecks> {
  static llvm::StringRef name() { return "hoist-checks"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct DeferOverflow : llvm::PassInfoMixin<DeferOverflow> {
  static llvm::StringRef name() { return "defer-overflow"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct SpeculateSums : llvm::PassInfoMixin<SpeculateSums> {
  static llvm::StringRef name() { return "speculate-sums"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

struct KeepPlainStores : llvm::PassInfoMixin<KeepPlainStores> {
  static llvm::StringRef name() { return "keep-plain-stores"; }
  static PreservedAnalyses run(llvm::Function& function, FunctionAnalysisManager& analyses);
};

inline PreservedAnalyses preservedUnless(bool hasChanged) {
  return hasChanged ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

/// Whether the program stops in `block`: by a trap, `panic` or `exit`.
inline bool isTrap(const llvm::BasicBlock* block) {
  return block->getTerminator()->getOpcode() == llvm::Instruction::Unreachable;
}

/// The calls that `function` makes of itself.
llvm::SmallVector<llvm::CallInst*> recursiveCalls(llvm::Function& function);
/// Inlines `body`, a stand-in for `function`, at each of those, and deletes it.
void inlineAtRecursiveCalls(llvm::Function& function, llvm::Function& body);

} // namespace sheer::passes
