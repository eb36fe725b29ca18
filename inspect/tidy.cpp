#include "inspect/tidy.h"

#include "codegen/import/demangle.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace sheer::inspect {
namespace {

std::string nameFor(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::AllocaInst>(instruction))
    return "slot";
  if (llvm::isa<llvm::GetElementPtrInst>(instruction))
    return "address";
  if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction))
    return llvm::CmpInst::getPredicateName(comparison->getPredicate()).str();
  return instruction.getOpcodeName();
}

bool isMarker(const llvm::Instruction& instruction) {
  return instruction.isLifetimeStartOrEnd() || llvm::isa<llvm::NoAliasScopeDeclInst>(instruction);
}

void removeUnused(llvm::Module& module) {
  // Removing a constant can leave the ones that it points at unused.
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (llvm::GlobalObject& global : llvm::make_early_inc_range(module.global_objects())) {
      global.removeDeadConstantUsers();
      if (global.use_empty() &&
          (global.isDeclaration() || llvm::isa<llvm::GlobalVariable>(global))) {
        global.eraseFromParent();
        hasChanged = true;
      }
    }
  }
}

/// Those that change how an argument is passed, or that the verifier asks for.
llvm::AttributeList essential(llvm::AttributeList attributes, llvm::LLVMContext& context) {
  using enum llvm::Attribute::AttrKind;
  llvm::AttributeList kept;
  for (unsigned index : attributes.indexes())
    for (llvm::Attribute::AttrKind kind :
         {SExt, ZExt, ByVal, StructRet, InReg, ElementType, InAlloca, SwiftError})
      if (attributes.hasAttributeAtIndex(index, kind))
        kept =
            kept.addAttributeAtIndex(context, index, attributes.getAttributeAtIndex(index, kind));
  return kept;
}

} // namespace

void nameValues(llvm::Function& function) {
  auto name = [](llvm::Value& value, const llvm::Twine& fallback) {
    if (!value.hasName() && !value.getType()->isVoidTy())
      value.setName(fallback);
  };
  for (llvm::Argument& argument : function.args())
    name(argument, "argument");
  for (llvm::BasicBlock& block : function) {
    name(block, block.isEntryBlock() ? "entry" : "block");
    for (llvm::Instruction& instruction : block)
      if (!instruction.hasName())
        name(instruction, nameFor(instruction));
  }
}

void removeClutter(llvm::Module& module) {
  llvm::StripDebugInfo(module);
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      instruction.dropUnknownNonDebugMetadata();
      if (isMarker(instruction))
        instruction.eraseFromParent();
    }
  }
  removeUnused(module);
  for (llvm::GlobalObject& global : module.global_objects()) {
    global.clearMetadata();
    global.setComdat(nullptr);
    // rustc names each constant after its hash.
    bool isAnonymous = !global.hasName() || global.getName().starts_with("alloc_") ||
                       global.getName().starts_with("anon.");
    global.setName(
        isAnonymous && global.hasLocalLinkage() ? "data" : import::readableName(global.getName()));
  }
  for (llvm::NamedMDNode& node : llvm::make_early_inc_range(module.named_metadata()))
    module.eraseNamedMetadata(&node);
  module.setModuleIdentifier("");
  module.setSourceFileName("");
}

void removeAttributes(llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  for (llvm::Function& function : module) {
    function.setAttributes(essential(function.getAttributes(), context));
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        call->setAttributes(essential(call->getAttributes(), context));
  }
  for (llvm::GlobalObject& global : module.global_objects()) {
    global.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
    global.setDSOLocal(global.isImplicitDSOLocal());
  }
}

void removeTarget(llvm::Module& module) {
  module.setDataLayout("");
  module.setTargetTriple({});
}

} // namespace sheer::inspect
