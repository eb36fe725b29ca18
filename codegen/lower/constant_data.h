// Constants, as LLVM constants and as read-only globals.
#pragma once

#include "codegen/lower/layout.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Constants.h>

namespace sheer::lower {

class ConstantData {
public:
  ConstantData(llvm::Module& module, Layout& layout) : module_(module), layout_(layout) {}

  /// `expr` must be static, or the value of a `const`.
  llvm::Constant* valueOf(const typed::Expr& expr);
  llvm::Constant* addressOf(const typed::Expr& expr);
  /// The bytes of `text`, and a NUL.
  llvm::Constant* cString(llvm::StringRef text, llvm::StringRef name = "text");
  /// The address of a `runtime::FormatSpec`.
  llvm::Constant* formatSpec(const ast::FormatSpec& spec);
  /// The array of `runtime::Site`s, and the file names that they refer to.
  std::pair<llvm::Constant*, llvm::Constant*> siteTable(llvm::ArrayRef<Span> sites);

private:
  llvm::Constant* recordOf(const typed::Expr& expr);
  llvm::Constant* arrayOf(const typed::Expr& expr);
  llvm::Constant* global(llvm::Constant* value, llvm::StringRef name);

  llvm::Module& module_;
  Layout& layout_;
  /// LLVM keeps one of each constant, so equal data shares one global.
  llvm::DenseMap<llvm::Constant*, llvm::Constant*> globals_;
  llvm::DenseMap<const typed::Expr*, llvm::Constant*> values_;
};

} // namespace sheer::lower
