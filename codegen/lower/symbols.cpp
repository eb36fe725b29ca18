#include "codegen/lower/symbols.h"

namespace sheer::lower {
namespace {

constexpr llvm::StringRef userPrefix = "user.";

} // namespace

llvm::Function* Symbols::internal(const llvm::Twine& name, llvm::FunctionType* type) {
  llvm::Function* function =
      llvm::Function::Create(type, llvm::Function::InternalLinkage, name, module_);
  function->setDoesNotThrow();
  // A large frame touches each of its pages, so it cannot step over the guard below the stack.
  function->addFnAttr("probe-stack", "inline-asm");
  // Endless recursion is a stack overflow at every level of optimisation, never an endless loop.
  function->addFnAttr("disable-tail-calls", "true");
  return function;
}

llvm::Function* Symbols::external(llvm::StringRef name, llvm::FunctionType* type) {
  if (llvm::GlobalValue* taken = module_.getNamedValue(name)) {
    if (!taken->hasLocalLinkage())
      return llvm::cast<llvm::Function>(taken);
    taken->setName(userPrefix + name);
  }
  llvm::Function* function =
      llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module_);
  function->setDoesNotThrow();
  return function;
}

void Symbols::publish(llvm::Function& function, llvm::StringRef name) {
  llvm::Function* declared = external(name, function.getFunctionType());
  declared->replaceAllUsesWith(&function);
  function.takeName(declared);
  declared->eraseFromParent();
  function.setLinkage(llvm::Function::ExternalLinkage);
}

/// LLVM knows libc's functions by name, and makes calls of its own to them and to `__` helpers.
std::string Symbols::forUser(llvm::StringRef name) const {
  llvm::LibFunc known{};
  bool isTaken =
      libc_.getLibFunc(name, known) || name.starts_with("__") || name.starts_with("llvm.");
  return (isTaken ? userPrefix : "").str() + name.str();
}

} // namespace sheer::lower
