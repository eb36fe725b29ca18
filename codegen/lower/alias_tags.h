// Tags on loads and stores that tell LLVM which of them cannot be at the same address. They form a
// tree, and two accesses may overlap only if one's tag is at or above the other's:
//
//   Sheer ─┬─ array.length, array.data, references, ...    what only the compiler and library touch
//          ├─ i64 ─┬─ i64 element
//          │       ├─ Point.x
//          │       └─ i64 global
//          └─ float ...
#pragma once

#include "frontend/check/type.h"

#include <llvm/IR/MDBuilder.h>

namespace sheer::lower {

class AliasTags {
public:
  explicit AliasTags(llvm::LLVMContext& context) : builder_(context) {}

  /// For a scalar that is reached through `&` or a pointer, and so may be anywhere.
  llvm::MDNode* anywhere(const Type* scalar) { return tag(scalar, ""); }
  llvm::MDNode* element(const Type* scalar) { return tag(scalar, "element"); }
  llvm::MDNode* global(const Type* scalar) { return tag(scalar, "global"); }
  llvm::MDNode* field(const Type* whole, unsigned index);
  /// For a part of a value that no Sheer code can name.
  llvm::MDNode* hidden(llvm::StringRef name) { return tag(nullptr, name); }

private:
  llvm::MDNode* tag(const Type* scalar, const llvm::Twine& name);

  llvm::MDBuilder builder_;
  std::map<std::pair<const Type*, std::string>, llvm::MDNode*> known_;
};

/// Gives `access` back, with `tag` on it unless that is null.
template <typename Access>
Access* tagged(Access* access, llvm::MDNode* tag) {
  access->setMetadata(llvm::LLVMContext::MD_tbaa, tag);
  return access;
}

} // namespace sheer::lower
