// Values and types as a sentence mentions them: as the listing spells them, but never at length.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace sheer::inspect {

class Names {
public:
  explicit Names(const llvm::Module& module);

  /// Unnamed values are numbered within their function, so this comes before any is asked for.
  void enter(const llvm::Function& function) { slots_.incorporateFunction(function); }

  std::string operator()(const llvm::Value* value);
  std::string operator()(const llvm::Type* type);

  /// The module's, or x86-64's if it names none.
  const llvm::DataLayout& layout() const { return layout_; }

private:
  std::string spell(const llvm::Value& value);
  std::string spell(const llvm::Type& type);
  std::string spellConstant(const llvm::Constant& constant);

  llvm::ModuleSlotTracker slots_;
  llvm::DataLayout layout_;
  llvm::DenseMap<const llvm::Type*, size_t> typeNumbers_;
  /// A constant can be large, and be used often.
  llvm::DenseMap<const llvm::Constant*, std::string> constants_;
};

} // namespace sheer::inspect
