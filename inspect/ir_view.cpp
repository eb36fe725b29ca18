#include "inspect/ir_view.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormattedStream.h>

namespace sheer::inspect {
namespace {

class Comments : public llvm::AssemblyAnnotationWriter {
public:
  Comments(llvm::Module& module, CallComment commentOn) {
    for (llvm::Function& function : module)
      for (llvm::Instruction& instruction : llvm::instructions(function))
        if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
          texts_[call] = commentOn(*call);
  }

  void printInfoComment(const llvm::Value& value, llvm::formatted_raw_ostream& out) override {
    if (std::string text = texts_.lookup(&value); !text.empty())
      out << "  ; " << text;
  }

private:
  llvm::DenseMap<const llvm::Value*, std::string> texts_;
};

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

/// Only those that say how a small integer is passed to C are left: the rest are hints.
llvm::AttributeList essential(llvm::AttributeList attributes, llvm::LLVMContext& context) {
  llvm::AttributeList kept;
  for (unsigned index : attributes.indexes())
    for (llvm::Attribute::AttrKind kind : {llvm::Attribute::SExt, llvm::Attribute::ZExt})
      if (attributes.hasAttributeAtIndex(index, kind))
        kept = kept.addAttributeAtIndex(context, index, kind);
  return kept;
}

void tidy(llvm::Function& function) {
  function.setAttributes(essential(function.getAttributes(), function.getContext()));
  function.clearMetadata();
  for (llvm::Argument& argument : function.args())
    if (!argument.hasName())
      argument.setName("argument");
  for (llvm::BasicBlock& block : function) {
    if (!block.hasName())
      block.setName("block");
    for (llvm::Instruction& instruction : block) {
      instruction.dropUnknownNonDebugMetadata();
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        call->setAttributes(essential(call->getAttributes(), function.getContext()));
      if (!instruction.hasName() && !instruction.getType()->isVoidTy())
        instruction.setName(instruction.getOpcodeName());
    }
  }
}

void removeHeader(llvm::Module& module) {
  for (llvm::NamedMDNode& node : llvm::make_early_inc_range(module.named_metadata()))
    module.eraseNamedMetadata(&node);
  module.setModuleIdentifier("");
  module.setSourceFileName("");
  module.setDataLayout("");
  module.setTargetTriple({});
}

/// LLVM cannot be told to leave out the `; preds =` after a label, or the blank line between two
/// declarations.
void printCompactly(llvm::StringRef text, llvm::raw_ostream& out) {
  llvm::SmallVector<llvm::StringRef> lines;
  text.trim().split(lines, '\n');
  for (auto [index, line] : llvm::enumerate(lines)) {
    if (index > 0 && line.empty() && lines[index - 1].starts_with("declare"))
      continue;
    bool isLabel = !line.starts_with(" ") && !line.starts_with("@");
    out << (isLabel ? line.split("; preds = ").first.rtrim() : line) << '\n';
  }
}

} // namespace

void keepOnly(llvm::Module& module, llvm::ArrayRef<std::string> names) {
  llvm::SetVector<llvm::Function*> kept;
  for (const std::string& name : names)
    kept.insert(module.getFunction(name));
  for (llvm::Function& function : module) {
    if (!kept.contains(&function)) {
      function.deleteBody();
      function.setDSOLocal(false);
    }
  }
  for (llvm::Function* function : llvm::reverse(kept))
    module.getFunctionList().splice(module.begin(), module.getFunctionList(),
                                    function->getIterator());
}

void printTidyIr(llvm::Module& module, llvm::ArrayRef<std::string> functions, CallComment commentOn,
                 llvm::raw_ostream& out) {
  keepOnly(module, functions);
  llvm::StripDebugInfo(module);
  removeUnused(module);
  Comments comments(module, commentOn);
  for (llvm::Function& function : module)
    tidy(function);
  for (llvm::GlobalObject& global : module.global_objects())
    global.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
  for (llvm::GlobalVariable& variable : module.globals())
    if (!variable.hasName())
      variable.setName("data");
  removeHeader(module);

  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, &comments);
  printCompactly(text, out);
}

} // namespace sheer::inspect
