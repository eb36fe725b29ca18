#include "codegen/lower/unit.h"

#include "codegen/lower/convention.h"

namespace sheer::lower {

Unit::Unit(llvm::Module& module, Options options) : module(module), options(std::move(options)) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  debugInfo_.createCompileUnit(llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C),
                               debugInfo_.createFile(module.getSourceFileName(), ""), "Sheer",
                               /*isOptimized=*/false, "", 0, "", llvm::DICompileUnit::NoDebug);
}

llvm::Function* Unit::function(const typed::Function& function) {
  llvm::Function*& declared = functions_[&function];
  if (!declared) {
    bool isTest = function.is(typed::Function::Kind::Test);
    declared = symbols.internal(isTest ? "test" : symbols.forUser(function.name),
                                conventionOf(layout, function).type);
    describeParameters(layout, function, *declared);
  }
  return declared;
}

const typed::Function* Unit::nextToDefine() {
  return defined_ < functions_.size() ? functions_.begin()[defined_++].first : nullptr;
}

llvm::Constant* Unit::global(const typed::Variable& variable) {
  llvm::GlobalVariable*& known = lowered.globals[&variable];
  if (!known) {
    llvm::Type* type = layout.of(variable.type);
    known = new llvm::GlobalVariable(
        module, type, /*isConstant=*/false, llvm::GlobalValue::InternalLinkage,
        llvm::Constant::getNullValue(type), symbols.forUser(variable.name));
  }
  return known;
}

llvm::Constant* Unit::site(Span span) {
  lowered.sites.push_back(span);
  return llvm::ConstantInt::get(layout.i32, options.firstSite + lowered.sites.size() - 1);
}

llvm::DISubprogram* Unit::describe(const typed::Function& function, llvm::Function& lowered) {
  llvm::DIFile* file = debugInfo_.createFile(function.span.file->name(), "");
  unsigned line = function.span.position().line;
  llvm::DISubprogram* description = debugInfo_.createFunction(
      file, function.name, "", file, line, debugInfo_.createSubroutineType({}), line,
      llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
  lowered.setSubprogram(description);
  return description;
}

Lowered Unit::finish() {
  debugInfo_.finalize();
  for (auto [function, declared] : functions_)
    lowered.symbols[function] = declared->getName();
  return std::move(lowered);
}

} // namespace sheer::lower
