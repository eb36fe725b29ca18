#include "codegen/import/lines.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace sheer::import {

void addLines(llvm::Module& module, const SourceFile& file, const Locations& locations) {
  llvm::StripDebugInfo(module); // a pasted function may bring pieces without their unit
  module.setModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  llvm::DIBuilder builder(module);
  llvm::DIFile* source = builder.createFile(file.name(), "");
  builder.createCompileUnit(llvm::dwarf::DW_LANG_C, source, "sheer", /*isOptimized=*/false,
                            /*Flags=*/"", /*RV=*/0, /*SplitName=*/"", llvm::DICompileUnit::NoDebug);
  llvm::DISubroutineType* anyType = builder.createSubroutineType(builder.getOrCreateTypeArray({}));

  for (llvm::Function& function : module) {
    if (function.isDeclaration())
      continue;
    unsigned firstLine = locations.lookup(&function).position().line;
    llvm::DISubprogram* scope = builder.createFunction(
        source, function.getName(), "", source, firstLine, anyType, firstLine,
        llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
    function.setSubprogram(scope);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto [line, column] = locations.lookup(&instruction).position();
      instruction.setDebugLoc(llvm::DILocation::get(module.getContext(), line, column, scope));
    }
  }
  builder.finalize();
}

} // namespace sheer::import
