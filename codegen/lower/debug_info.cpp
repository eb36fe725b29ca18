#include "codegen/lower/debug_info.h"

#include "codegen/lower/variable_store.h"

#include <llvm/Support/FileSystem.h>

namespace sheer::lower {

using llvm::DICompileUnit;

DebugInfo::DebugInfo(llvm::Module& module, Layout& layout, bool isForDebugger)
    : module_(module), isForDebugger_(isForDebugger), types_(builder_, layout) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  if (isForDebugger)
    std::ignore = llvm::sys::fs::current_path(folder_);
  builder_.createCompileUnit(llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_Rust),
                             fileOf(module.getSourceFileName()), "Sheer", /*isOptimized=*/false, "",
                             0, "",
                             isForDebugger ? DICompileUnit::FullDebug : DICompileUnit::NoDebug);
}

llvm::DIFile* DebugInfo::fileOf(llvm::StringRef name) {
  return builder_.createFile(name, folder_);
}

llvm::DISubroutineType* DebugInfo::typeOf(const typed::Function& function) {
  // Any other result is written through a pointer, where the debugger would not look for it.
  llvm::Metadata* result =
      isForDebugger_ && function.result->isScalar() ? types_.of(function.result) : nullptr;
  return builder_.createSubroutineType(builder_.getOrCreateTypeArray(result));
}

llvm::DISubprogram* DebugInfo::describe(const typed::Function& function, llvm::Function& lowered) {
  // A debugger steps over what has no source to show: the library, and the lambda that stands in
  // front of a named function.
  bool isHidden =
      function.isInLibrary() || (function.valueType && function.name.ends_with(".value"));
  if (isForDebugger_ ? isHidden : module_.getContext().shouldDiscardValueNames())
    return nullptr;
  llvm::DIFile* file = fileOf(function.span.file->name());
  unsigned line = function.span.position().line;
  lowered.setSubprogram(builder_.createFunction(
      file, function.name, "", file, line, typeOf(function), line, llvm::DINode::FlagZero,
      llvm::DISubprogram::SPFlagDefinition |
          (function.name == "main" ? llvm::DISubprogram::SPFlagMainSubprogram
                                   : llvm::DISubprogram::SPFlagZero)));
  return lowered.getSubprogram();
}

llvm::DILocalScope* DebugInfo::declare(const typed::Variable& variable, llvm::Value* place,
                                       bool isValue, llvm::DILocalScope* outer,
                                       llvm::IRBuilderBase& builder) {
  auto [line, column] = variable.span.position();
  auto hasPayloads = [](const Type& inner) { return inner.hasVariants() && !inner.isScalar(); };
  llvm::DIFile* file = outer->getFile();
  llvm::DIType* type = types_.of(variable.type);
  const std::vector<typed::Variable*>& parameters = variable.owner->parameters;
  size_t position = llvm::find(parameters, &variable) - parameters.begin();
  bool isParameter = position < parameters.size();
  // Each local starts a scope, so it is not seen before it has a value, and can hide an earlier
  // one.
  llvm::DILocalScope* scope = isParameter ? static_cast<llvm::DILocalScope*>(outer->getSubprogram())
                                          : builder_.createLexicalBlock(outer, file, line, column);
  llvm::DILocalVariable* described =
      isParameter
          ? builder_.createParameterVariable(scope, variable.name, position + 1, file, line, type)
          : builder_.createAutoVariable(scope, variable.name, file, line, type);
  const auto* location = llvm::DILocation::get(module_.getContext(), line, column, scope);
  llvm::BasicBlock* block = builder.GetInsertBlock();
  if (isValue) {
    builder_.insertDbgValueIntrinsic(place, described, builder_.createExpression(), location,
                                     block->end());
  } else if (llvm::isa<llvm::AllocaInst>(place) && !variable.type->find(hasPayloads)) {
    builder_.insertDeclare(place, described, builder_.createExpression(), location, block);
  } else {
    // The address would be lost with its register, so it gets a slot. That also keeps the optimiser
    // from describing an enum piece by piece, which makes gdb crash.
    llvm::Value* slot = allocateSlot(builder, place->getType(), variable.name + ".where");
    builder.CreateStore(place, slot);
    builder_.insertDeclare(slot, described, builder_.createExpression({llvm::dwarf::DW_OP_deref}),
                           location, block);
  }
  return isParameter ? outer : scope;
}

void DebugInfo::finish() {
  builder_.finalize();
  if (!isForDebugger_)
    return;
  // Debuggers walk the stack by these tables, and profilers by frame pointers.
  for (llvm::Function& function : module_) {
    if (function.isDeclaration())
      continue;
    function.setUWTableKind(llvm::UWTableKind::Async);
    function.addFnAttr("frame-pointer", "all");
  }
}

} // namespace sheer::lower
