// Describes types to a debugger. gdb knows no Sheer, but it knows Rust, whose slices, tuples and
// enums are much like ours. So each type is described as rustc would, and gdb needs no script.
#pragma once

#include "codegen/lower/layout.h"

#include <llvm/IR/DIBuilder.h>

namespace sheer::lower {

class DebugTypes {
public:
  DebugTypes(llvm::DIBuilder& builder, Layout& layout) : builder_(builder), layout_(layout) {}

  llvm::DIType* of(const Type* type);

private:
  struct Member {
    std::string name;
    llvm::DIType* type;
    uint64_t offset;
  };
  using Members = std::vector<Member>;

  llvm::DIType* make(const Type* type);
  llvm::DIType* makeArray(const Type* element, uint64_t count);
  llvm::DIType* makePlainEnum(const Type* type);
  llvm::DICompositeType* makeStruct(llvm::StringRef name, uint64_t bytes);
  llvm::DICompositeType* fill(llvm::DICompositeType* record, const Members& members);
  Members membersOf(const Type* type);
  Members tupleMembers(const TypeList& parts, llvm::StructType* record, uint64_t start);
  Members payloadMembers(const Type* type, unsigned variant);
  llvm::DINode* variantsOf(const Type* type, llvm::DICompositeType* whole);
  llvm::DIType* pointerTo(llvm::DIType* target) { return builder_.createPointerType(target, 64); }

  llvm::DIBuilder& builder_;
  Layout& layout_;
  llvm::DenseMap<const Type*, llvm::DIType*> known_;
};

} // namespace sheer::lower
