#include "codegen/lower/debug_types.h"

namespace sheer::lower {
namespace {

namespace dwarf = llvm::dwarf;
using llvm::DINode;

unsigned encodingOf(const Type& type) {
  switch (type.kind) {
  case TypeKind::Bool: return dwarf::DW_ATE_boolean;
  case TypeKind::Char: return dwarf::DW_ATE_UTF;
  case TypeKind::Float: return dwarf::DW_ATE_float;
  default: return type.isSigned ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
  }
}

} // namespace

llvm::DIType* DebugTypes::of(const Type* type) {
  if (llvm::DIType* known = known_.lookup(type))
    return known;
  if (type->isScalar() || type->is(TypeKind::FixedArray)) {
    llvm::DIType* made = make(type);
    return known_[type] = made;
  }
  // It is known before its members are, since they may lead back to it.
  llvm::DICompositeType* record =
      makeStruct(type->is(TypeKind::Str) ? "&str" : type->name, layout_.size(type));
  known_[type] = record;
  if (type->hasVariants())
    builder_.replaceArrays(record, builder_.getOrCreateArray({variantsOf(type, record)}));
  else
    fill(record, membersOf(type));
  return record;
}

llvm::DIType* DebugTypes::make(const Type* type) {
  if (type->is(TypeKind::Pointer))
    return pointerTo(of(type->element()));
  if (type->isPlainEnum())
    return makePlainEnum(type);
  if (type->is(TypeKind::FixedArray) || (type->isVector() && !type->isMask()))
    return makeArray(type->element(), type->number);
  return builder_.createBasicType(type->name, 8 * layout_.size(type), encodingOf(*type));
}

llvm::DIType* DebugTypes::makeArray(const Type* element, uint64_t count) {
  return builder_.createArrayType(
      8 * count * layout_.size(element), 0, of(element),
      builder_.getOrCreateArray({builder_.getOrCreateSubrange(0, static_cast<int64_t>(count))}));
}

llvm::DIType* DebugTypes::makePlainEnum(const Type* type) {
  std::vector<llvm::Metadata*> names;
  for (auto [number, variant] : llvm::enumerate(type->variants))
    names.push_back(builder_.createEnumerator(variant.name, number, /*IsUnsigned=*/true));
  return builder_.createEnumerationType(
      nullptr, type->name, nullptr, 0, type->tagBits(), 0, builder_.getOrCreateArray(names),
      builder_.createBasicType("tag", type->tagBits(), dwarf::DW_ATE_unsigned), 0, "",
      /*IsScoped=*/true);
}

/// Without members as yet. It is a distinct node, so that LLVM lets it change.
llvm::DICompositeType* DebugTypes::makeStruct(llvm::StringRef name, uint64_t bytes) {
  return llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(
      builder_.createReplaceableCompositeType(dwarf::DW_TAG_structure_type, name, nullptr, nullptr,
                                              0, 0, 8 * bytes, 0, DINode::FlagZero)));
}

llvm::DICompositeType* DebugTypes::fill(llvm::DICompositeType* record, const Members& members) {
  std::vector<llvm::Metadata*> nodes;
  for (const auto& [name, type, offset] : members)
    nodes.push_back(builder_.createMemberType(record, name, nullptr, 0, type->getSizeInBits(), 0,
                                              8 * offset, DINode::FlagZero, type));
  builder_.replaceArrays(record, builder_.getOrCreateArray(nodes));
  return record;
}

DebugTypes::Members DebugTypes::membersOf(const Type* type) {
  auto* record = llvm::cast<llvm::StructType>(layout_.of(type));
  if (type->is(TypeKind::Tuple))
    return tupleMembers(type->parts(), record, 0);
  if (type->is(TypeKind::Function))
    return {{"code", pointerTo(builder_.createSubroutineType(builder_.getOrCreateTypeArray({}))),
             layout_.offset(record, CodeField)}};
  Members members;
  for (auto [index, field] : llvm::enumerate(type->fields))
    members.push_back({field.name, of(field.type), layout_.offset(record, index)});
  if (type->hasLength()) {
    members.resize(2);
    members[DataField].name = "data_ptr";
    members[LengthField].name = "length";
  }
  if (type->is(TypeKind::Map))
    members.resize(1); // the entries
  return members;
}

DebugTypes::Members DebugTypes::tupleMembers(const TypeList& parts, llvm::StructType* record,
                                             uint64_t start) {
  Members members;
  for (auto [index, part] : llvm::enumerate(parts))
    members.push_back(
        {"__" + std::to_string(index), of(part), start + layout_.offset(record, index)});
  return members;
}

DebugTypes::Members DebugTypes::payloadMembers(const Type* type, unsigned variant) {
  const TypeList& parts = type->variants[variant].payload;
  llvm::StructType* payload = layout_.payloadOf(type, variant);
  uint64_t start = layout_.offset(llvm::cast<llvm::StructType>(layout_.of(type)), PayloadField);
  if (!type->isBoxed() || parts.empty())
    return tupleMembers(parts, payload, start);
  llvm::StructType* box = layout_.boxOf(type, variant);
  return {{"__0",
           pointerTo(fill(makeStruct(type->variants[variant].name, layout_.size(box)),
                          tupleMembers(parts, payload, layout_.offset(box, PayloadField)))),
           start}};
}

/// Each variant is a struct over the whole value, and the tag says which one holds.
DINode* DebugTypes::variantsOf(const Type* type, llvm::DICompositeType* whole) {
  uint64_t bits = whole->getSizeInBits();
  std::vector<llvm::Metadata*> variants;
  for (auto [number, variant] : llvm::enumerate(type->variants))
    variants.push_back(builder_.createVariantMemberType(
        whole, variant.name, nullptr, 0, bits, 0, 0,
        llvm::ConstantInt::get(layout_.tagOf(type), number), DINode::FlagZero,
        fill(makeStruct(variant.name, bits / 8), payloadMembers(type, number))));
  llvm::DIDerivedType* tag = builder_.createMemberType(
      whole, "", nullptr, 0, type->tagBits(), 0, 0, DINode::FlagArtificial,
      builder_.createBasicType("tag", type->tagBits(), dwarf::DW_ATE_unsigned));
  return builder_.createVariantPart(whole, "", nullptr, 0, bits, 0, DINode::FlagZero, tag,
                                    builder_.getOrCreateArray(variants));
}

} // namespace sheer::lower
