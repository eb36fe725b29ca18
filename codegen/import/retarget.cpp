#include "codegen/import/retarget.h"

#include <llvm/ADT/StringSwitch.h>

namespace sheer::import {
namespace {

using llvm::StringRef;

llvm::Triple ourTriple() {
  return llvm::Triple("x86_64-pc-linux-gnu");
}

bool isRetargeted(const llvm::Triple& triple) {
  return triple.empty() || (triple.getArch() == llvm::Triple::x86_64 && triple.isMacOSX());
}

void rename(llvm::GlobalValue& value) {
  std::string name = linuxName(value.getName()).str();
  if (name == value.getName())
    return;
  llvm::GlobalValue* namesake = value.getParent()->getNamedValue(name);
  if (namesake && value.isDeclaration() && namesake->getType() == value.getType()) {
    value.replaceAllUsesWith(namesake);
    value.eraseFromParent();
  } else {
    value.setName(name);
  }
}

void dropDarwinAttributes(llvm::Function& function) {
  function.removeFnAttr("darwin-stkchk-strong-link");
  if (function.getFnAttribute("probe-stack").getValueAsString().contains("darwin"))
    function.removeFnAttr("probe-stack");
}

bool isDarwinFlag(const llvm::MDNode* flag) {
  StringRef key = llvm::cast<llvm::MDString>(flag->getOperand(1))->getString();
  return key == "SDK Version" || key == "Linker Options" || key.starts_with("darwin.") ||
         key.starts_with("Objective-C");
}

void dropDarwinMetadata(llvm::Module& module) {
  if (llvm::NamedMDNode* options = module.getNamedMetadata("llvm.linker.options"))
    options->eraseFromParent();
  llvm::NamedMDNode* flags = module.getModuleFlagsMetadata();
  if (!flags)
    return;
  llvm::SmallVector<llvm::MDNode*> all(flags->operands());
  flags->clearOperands();
  for (llvm::MDNode* flag : all)
    if (!isDarwinFlag(flag))
      flags->addOperand(flag);
}

} // namespace

bool isOurTarget(const llvm::Triple& triple) {
  return triple.getArch() == llvm::Triple::x86_64 && triple.isOSLinux() && !triple.isX32();
}

std::optional<std::string> dataLayoutFor(StringRef triple, StringRef /*writtenLayout*/) {
  llvm::Triple target(triple);
  if (isRetargeted(target) || isOurTarget(target))
    return ourTriple().computeDataLayout();
  return std::nullopt;
}

StringRef linuxName(StringRef symbol) {
  // `\01` marks a finished symbol: with the `_` of Mach-O, and perhaps a variant like `$UNIX2003`.
  if (symbol.consume_front("\01_"))
    return symbol.split('$').first;
  return llvm::StringSwitch<StringRef>(symbol)
      .Case("__stdinp", "stdin")
      .Case("__stdoutp", "stdout")
      .Case("__stderrp", "stderr")
      .Case("__error", "__errno_location")
      .Default(symbol);
}

void retarget(llvm::Module& module) {
  if (!isRetargeted(module.getTargetTriple()))
    return;
  module.setTargetTriple(ourTriple());
  for (llvm::GlobalObject& object : module.global_objects())
    if (object.getSection().contains(',')) // as in `__TEXT,__cstring`
      object.setSection("");
  for (llvm::Function& function : module)
    dropDarwinAttributes(function);
  for (llvm::GlobalValue* value : llvm::to_vector(llvm::make_pointer_range(module.global_values())))
    rename(*value);
  dropDarwinMetadata(module);
}

} // namespace sheer::import
