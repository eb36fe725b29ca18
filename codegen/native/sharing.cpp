#include "codegen/native/sharing.h"

#include <llvm/Transforms/Utils/Cloning.h>

namespace sheer::native {

void exportAs(llvm::GlobalObject& object, const llvm::Twine& symbol) {
  object.setName(symbol);
  object.setLinkage(llvm::GlobalValue::ExternalLinkage);
}

void importAs(llvm::Function& function, const llvm::Twine& symbol) {
  function.setName(symbol);
  function.setLinkage(function.isDeclaration() ? llvm::GlobalValue::ExternalLinkage
                                               : llvm::GlobalValue::AvailableExternallyLinkage);
  function.setDSOLocal(false);
}

void importAs(llvm::GlobalVariable& variable, const llvm::Twine& symbol) {
  exportAs(variable, symbol);
  variable.setInitializer(nullptr);
  variable.setDSOLocal(false);
}

std::unique_ptr<llvm::Module> takeUnoptimised(llvm::Module& module) {
  if (llvm::none_of(module, std::mem_fn(&llvm::Function::hasOptNone)))
    return nullptr;
  // The suffix keeps a program's own names from hiding those of libc.
  for (llvm::GlobalObject& object : module.global_objects())
    if (object.hasLocalLinkage())
      exportAs(object, object.getName().str() + ".shared");
  llvm::ValueToValueMapTy copies;
  std::unique_ptr<llvm::Module> taken =
      llvm::CloneModule(module, copies, [](const llvm::GlobalValue* global) {
        return llvm::isa<llvm::Function>(global) &&
               llvm::cast<llvm::Function>(global)->hasOptNone();
      });
  for (llvm::Function& function : module)
    if (function.hasOptNone())
      function.deleteBody();
  return taken;
}

} // namespace sheer::native
