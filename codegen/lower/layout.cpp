#include "codegen/lower/layout.h"

namespace sheer::lower {

llvm::Type* Layout::of(const Type* type) {
  if (llvm::Type* known = known_.lookup(type))
    return known;
  llvm::Type* made = make(type);
  known_[type] = made;
  return made;
}

llvm::Type* Layout::inRegister(const Type* type) {
  return type->isVector() ? llvm::FixedVectorType::get(of(type->lane()), type->laneCount())
                          : of(type);
}

std::vector<llvm::Type*> Layout::each(const TypeList& types) {
  std::vector<llvm::Type*> result;
  for (const Type* type : types)
    result.push_back(of(type));
  return result;
}

llvm::StructType* Layout::named(llvm::StringRef name, llvm::ArrayRef<llvm::Type*> fields) {
  return llvm::StructType::create(context_, fields, name);
}

llvm::Type* Layout::make(const Type* type) {
  switch (type->kind) {
  case TypeKind::Bool:
  case TypeKind::Char:
  case TypeKind::Integer: return llvm::IntegerType::get(context_, type->number);
  case TypeKind::Float:
    return type->number == 32 ? llvm::Type::getFloatTy(context_)
                              : llvm::Type::getDoubleTy(context_);
  case TypeKind::Pointer: return ptr;
  case TypeKind::Vector:
    return type->isMask() ? inRegister(type)
                          : llvm::ArrayType::get(of(type->lane()), type->laneCount());
  case TypeKind::Str: return named("str", {ptr, i64, ptr});
  case TypeKind::Array: return array_ = array_ ? array_ : named("array", {ptr, i64, i64});
  case TypeKind::Function: return closure_ = closure_ ? closure_ : named("closure", {ptr, ptr});
  case TypeKind::FixedArray: return llvm::ArrayType::get(of(type->element()), type->number);
  case TypeKind::Map:
  case TypeKind::Struct: return named(type->name, each(type->parts()));
  case TypeKind::Enum:
  case TypeKind::Optional: return makeEnum(type);
  default: return llvm::StructType::get(context_, each(type->parts()));
  }
}

llvm::Type* Layout::makeEnum(const Type* type) {
  if (type->isPlainEnum())
    return tagOf(type);
  if (type->isBoxed())
    return named(type->name, {tagOf(type), ptr});
  if (type->is(TypeKind::Optional))
    return named(type->name, {tagOf(type), of(type->element())});

  // LLVM has no unions: the payload is an array of integers, as large and as aligned as any
  // variant.
  uint64_t bytes = 0;
  llvm::Align alignment;
  for (unsigned variant = 0; variant < type->variants.size(); ++variant) {
    bytes = std::max(bytes, size(payloadOf(type, variant)));
    alignment = std::max(alignment, dataLayout_.getABITypeAlign(payloadOf(type, variant)));
  }
  llvm::Type* unit = llvm::IntegerType::get(context_, 8 * alignment.value());
  return named(type->name, {tagOf(type), llvm::ArrayType::get(
                                             unit, llvm::divideCeil(bytes, alignment.value()))});
}

llvm::StructType* Layout::payloadOf(const Type* type, unsigned variant) {
  return llvm::StructType::get(context_, each(type->variants[variant].payload));
}

llvm::StructType* Layout::boxOf(const Type* type, unsigned variant) {
  return llvm::StructType::get(i64, payloadOf(type, variant));
}

llvm::StructType* Layout::environmentOf(const typed::Function& lambda) {
  std::vector<llvm::Type*> fields{i64, ptr};
  for (const typed::Variable* capture : lambda.captures)
    fields.push_back(of(capture->type));
  return llvm::StructType::get(context_, fields);
}

} // namespace sheer::lower
