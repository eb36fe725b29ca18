#include "codegen/lower/unit.h"

#include "codegen/lower/convention.h"

namespace sheer::lower {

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

Lowered Unit::finish() {
  debugInfo.finish();
  for (auto [function, declared] : functions_)
    lowered.symbols[function] = declared->getName();
  return std::move(lowered);
}

} // namespace sheer::lower
