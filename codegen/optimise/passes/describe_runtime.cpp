// LLVM has to assume that a function which it cannot see reads and writes all memory, and keeps the
// pointers that it gets. This says what the runtime really does. Above all, a trap changes nothing
// that the program can see, so a function that may trap still lets its callers keep what they
// loaded.

#include "codegen/optimise/passes/passes.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace sheer::passes {
namespace {

using llvm::MemoryEffects;

/// Streams and free lists are "inaccessible": the module has no pointer to them. Two calls that
/// change such memory keep their order, so output before a trap is never lost.
MemoryEffects withOwnState(MemoryEffects others) {
  return others | MemoryEffects::inaccessibleMemOnly();
}

MemoryEffects effectsOf(llvm::StringRef name) {
  return llvm::StringSwitch<MemoryEffects>(name)
      .Case("sheer_allocate", withOwnState(MemoryEffects::none()))
      .Cases({"sheer_free", "sheer_resize"}, withOwnState(MemoryEffects::argMemOnly()))
      .Cases({"sheer_trap", "sheer_trap_on_float"},
             withOwnState(MemoryEffects::argMemOnly(llvm::ModRefInfo::Ref)))
      .Cases({"sheer_panic", "sheer_fail"}, withOwnState(MemoryEffects::readOnly()))
      .Cases({"sheer_decode", "sheer_hash_bytes"}, MemoryEffects::argMemOnly(llvm::ModRefInfo::Ref))
      .Case("sheer_parse_float", MemoryEffects::argMemOnly())
      .Default(MemoryEffects::unknown());
}

/// A write to the null sink goes to standard output.
void describeOutput(llvm::Function& write) {
  for (llvm::User* user : write.users())
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(user);
        call && call->getCalledFunction() == &write &&
        llvm::isa<llvm::ConstantPointerNull>(call->getArgOperand(0)))
      call->setMemoryEffects(withOwnState(MemoryEffects::readOnly()));
}

} // namespace

PreservedAnalyses DescribeRuntime::run(llvm::Module& module, ModuleAnalysisManager& /*analyses*/) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() || !function.getName().starts_with("sheer_"))
      continue;
    MemoryEffects effects = effectsOf(function.getName());
    bool isWrite = function.getName().starts_with("sheer_write");
    if (effects == MemoryEffects::unknown() && !isWrite)
      continue;
    function.setMemoryEffects(effects);
    if (effects.onlyReadsMemory())
      function.setWillReturn();
    if (isWrite)
      describeOutput(function);
    if (function.getName() == "sheer_resize")
      function.setReturnDoesNotAlias();
    for (llvm::Argument& argument : function.args())
      if (argument.getType()->isPointerTy() && !function.getReturnType()->isPointerTy())
        argument.addAttr(
            llvm::Attribute::getWithCaptureInfo(module.getContext(), llvm::CaptureInfo::none()));
  }
  return PreservedAnalyses::none();
}

} // namespace sheer::passes
