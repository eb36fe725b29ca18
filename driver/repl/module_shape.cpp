#include "driver/repl/module_shape.h"

#include "codegen/lower/lower.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

namespace sheer::repl {
namespace {

/// Helpers, such as the one that prints an array, have no source.
bool hasSource(const llvm::Function* function) {
  return function && !function->isDeclaration() && !function->hasFnAttribute(helperAttribute);
}

/// One that nothing in the module uses is a lambda that is compiled again for the values that hold
/// it.
bool isFunctionValue(const llvm::Function& function) {
  return hasSource(&function) && (function.hasAddressTaken() || function.use_empty());
}

bool hasLoop(const llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  return !backEdges.empty();
}

} // namespace

bool mayRunLong(llvm::Module& module) {
  for (const llvm::Function& function : module)
    if (isFunctionValue(function) || (hasSource(&function) && hasLoop(function)))
      return true;
  llvm::CallGraph calls(module);
  for (auto cycle = llvm::scc_begin(calls[module.getFunction(lower::entrySymbol)]);
       !cycle.isAtEnd(); ++cycle)
    if (cycle.hasCycle() && hasSource(cycle->front()->getFunction()))
      return true;
  return false;
}

void leaveRoomForJump(llvm::Function& function) {
  if (isFunctionValue(function))
    function.addFnAttr("patchable-function-entry", "5");
}

void workOnLocalCopy(llvm::GlobalVariable& variable) {
  constexpr uint64_t largestCopied = 256;
  uint64_t size = variable.getDataLayout().getTypeAllocSize(variable.getValueType());
  if (size > largestCopied)
    return;
  llvm::convertUsersOfConstantsToInstructions(&variable);
  llvm::SmallSetVector<llvm::Function*, 2> functions;
  for (llvm::User* user : variable.users())
    if (llvm::Function* function = llvm::cast<llvm::Instruction>(user)->getFunction();
        hasSource(function))
      functions.insert(function);

  for (llvm::Function* function : functions) {
    llvm::IRBuilder<> builder(&function->getEntryBlock().front());
    llvm::Value* copy = builder.CreateAlloca(variable.getValueType());
    variable.replaceUsesWithIf(copy, [&](llvm::Use& use) {
      return llvm::cast<llvm::Instruction>(use.getUser())->getFunction() == function;
    });
    builder.CreateMemCpy(copy, {}, &variable, {}, size);
    for (llvm::BasicBlock& block : *function)
      if (llvm::isa<llvm::ReturnInst>(block.getTerminator()))
        llvm::IRBuilder<>(block.getTerminator()).CreateMemCpy(&variable, {}, copy, {}, size);
  }
}

} // namespace sheer::repl
