// Ties IR to the source. The views need only the line of each instruction, for which no DWARF is
// emitted; with `-g` there are variables and types too.
#pragma once

#include "codegen/lower/debug_types.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/IRBuilder.h>

namespace sheer::lower {

class DebugInfo {
public:
  DebugInfo(llvm::Module& module, Layout& layout, bool isForDebugger);

  /// Null if nothing will look at the lines of `function`.
  llvm::DISubprogram* describe(const typed::Function& function, llvm::Function& lowered);
  /// Says that from where `builder` is, `variable` is at `place`; or with `isValue`, that it is
  /// `place`. Gives the scope inside `outer` in which it is seen.
  llvm::DILocalScope* declare(const typed::Variable& variable, llvm::Value* place, bool isValue,
                              llvm::DILocalScope* outer, llvm::IRBuilderBase& builder);
  void finish();

private:
  llvm::DIFile* fileOf(llvm::StringRef name);
  llvm::DISubroutineType* typeOf(const typed::Function& function);

  llvm::Module& module_;
  const bool isForDebugger_;
  llvm::SmallString<128> folder_;
  llvm::DIBuilder builder_{module_};
  DebugTypes types_;
};

} // namespace sheer::lower
