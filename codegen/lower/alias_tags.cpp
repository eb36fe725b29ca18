#include "codegen/lower/alias_tags.h"

namespace sheer::lower {

llvm::MDNode* AliasTags::field(const Type* whole, unsigned index) {
  const Type::Field& field = whole->fields[index];
  if (whole->hasLength())
    return tag(nullptr, llvm::Twine(whole->isArray() ? "array." : "str.") + field.name);
  return tag(field.type, llvm::Twine(whole->name) + "." + field.name);
}

llvm::MDNode* AliasTags::tag(const Type* scalar, const llvm::Twine& name) {
  if (scalar && !scalar->isScalar())
    return nullptr;
  auto [known, isNew] = known_.try_emplace({scalar, name.str()});
  if (isNew) {
    llvm::MDNode* node = builder_.createTBAARoot("Sheer");
    for (const std::string& level : {scalar ? scalar->name : "", known->first.second})
      if (!level.empty())
        node = builder_.createTBAAScalarTypeNode(level, node);
    known->second = builder_.createTBAAStructTagNode(node, node, 0);
  }
  return known->second;
}

} // namespace sheer::lower
