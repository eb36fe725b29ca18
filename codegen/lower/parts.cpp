// Finds the parts of values in memory, as layout.h lays them out.

#include "codegen/lower/emitter.h"

#include <llvm/IR/MDBuilder.h>

namespace sheer::lower {

Value* Emitter::temporary(const Type* type, const llvm::Twine& name) {
  if (isVoid(type))
    return llvm::ConstantPointerNull::get(layout.ptr);
  return allocateSlot(*this, layout.of(type), name);
}

Value* Emitter::operandAt(const Type* type, Value* address, const llvm::Twine& name) {
  return type->isScalar() ? CreateLoad(layout.inRegister(type), address, name) : address;
}

void Emitter::copyBytes(const Type* type, Value* to, Value* from) {
  if (type->isScalar())
    CreateStore(operandAt(type, from), to);
  else if (uint64_t size = layout.size(type); size != 0)
    CreateMemCpy(to, layout.alignment(type), from, layout.alignment(type), size);
}

void Emitter::clear(const Type* type, Value* address) {
  if (uint64_t size = layout.size(type); size != 0)
    CreateMemSet(address, getInt8(0), size, layout.alignment(type));
}

Value* Emitter::allocate(Value* size, const llvm::Twine& name) {
  llvm::CallInst* block = callRuntime("sheer_allocate", layout.ptr, size, name);
  block->addRetAttr(llvm::Attribute::NoAlias);
  return block;
}

Value* Emitter::sizeOf(const Type* type, Value* count) {
  return CreateNSWMul(count, getInt64(layout.size(type)), "bytes");
}

Value* Emitter::part(const Type* type, Value* address, unsigned index, unsigned variant) {
  if (!type->hasVariants()) {
    llvm::StringRef name = type->fields[index].name;
    return CreateStructGEP(layout.of(type), address, index,
                           (type->is(TypeKind::Tuple) ? "part" : name) + ".ptr");
  }
  Value* payload =
      type->isBoxed()
          ? CreateStructGEP(layout.boxOf(type, variant), sharedStorage(type, address), 1, "payload")
          : CreateStructGEP(layout.of(type), address, PayloadField, "payload");
  return index == 0 ? payload
                    : CreateStructGEP(layout.payloadOf(type, variant), payload, index, "part.ptr");
}

Value* Emitter::tag(const Type* type, Value* operand) {
  return type->isScalar()
             ? operand
             : tagged(CreateLoad(layout.tagOf(type), operand, "tag"), unit.tags.hidden("variant"));
}

Value* Emitter::sharedStorage(const Type* type, Value* address) {
  auto* header = llvm::cast<llvm::StructType>(layout.of(type));
  Value* last = CreateStructGEP(header, address, header->getNumElements() - 1, "shared.ptr");
  return tagged(CreateLoad(layout.ptr, last, type->isBoxed() ? "box" : "shared"),
                type->is(TypeKind::Str) ? unit.tags.field(type, CapacityField)
                                        : unit.tags.hidden("shared"));
}

Value* Emitter::headerField(const Type* type, Value* address, HeaderField field) {
  llvm::LoadInst* load = CreateLoad(layout.of(type->fields[field].type), part(type, address, field),
                                    type->fields[field].name);
  // No array fills more than the address space, so adding lengths cannot overflow.
  if (field == LengthField)
    load->setMetadata(llvm::LLVMContext::MD_range, llvm::MDBuilder(Context).createRange(
                                                       getInt64(0), getInt64(int64_t{1} << 48)));
  return tagged(load, unit.tags.field(type, field));
}

void Emitter::setHeader(const Type* type, Value* address, Value* data, Value* length,
                        Value* third) {
  for (auto [field, value] : llvm::enumerate(std::array{data, length, third}))
    tagged(CreateStore(value, part(type, address, field)), unit.tags.field(type, field));
}

Value* Emitter::length(const Type* type, Value* address) {
  return type->is(TypeKind::FixedArray) || type->isVector()
             ? getInt64(type->number)
             : headerField(type, address, LengthField);
}

Value* Emitter::elements(const Type* type, Value* address) {
  return type->is(TypeKind::FixedArray) ? address : headerField(type, address, DataField);
}

Value* Emitter::element(const Type* elementType, Value* elements, Value* index) {
  return CreateInBoundsGEP(layout.of(elementType), elements, index, "element.ptr");
}

void Emitter::forEachVariant(const Type* type, Value* operand,
                             llvm::function_ref<void(unsigned)> body) {
  BasicBlock* impossible = makeBlock("impossible");
  BasicBlock* end = makeBlock("variant.end");
  llvm::SwitchInst* choice = CreateSwitch(tag(type, operand), impossible);
  for (auto [index, variant] : llvm::enumerate(type->variants)) {
    BasicBlock* block = makeBlock("variant." + variant.name);
    choice->addCase(llvm::ConstantInt::get(layout.tagOf(type), index), block);
    start(block);
    body(index);
    jump(end);
  }
  start(impossible);
  start(end);
}

void Emitter::forEachPart(const Type* type, Value* address,
                          llvm::function_ref<void(const Type*, PartFinder)> body) {
  auto eachField = [&](unsigned variant) {
    for (auto [index, partType] : llvm::enumerate(type->partsOf(variant)))
      body(partType, [&](Value* whole) { return part(type, whole, index, variant); });
  };
  if (type->hasVariants())
    forEachVariant(type, address, eachField);
  else if (!type->isArray())
    eachField(0);
  else
    forEachIndex(length(type, address), [&](Value* index) {
      body(type->element(),
           [&](Value* whole) { return element(type->element(), elements(type, whole), index); });
    });
}

MapEntries::MapEntries(Emitter& emitter, const Type* map, Value* address) : emitter_(emitter) {
  unsigned index = map->fieldIndex("entries");
  const Type* array = map->fields[index].type;
  Value* header = emitter.part(map, address, index);
  entry_ = array->element();
  elements_ = emitter.elements(array, header);
  slots_ = emitter.length(array, header);
}

Value* MapEntries::field(Value* entry, llvm::StringRef name) const {
  return emitter_.part(entry_, entry, entry_->fieldIndex(name));
}

Value* MapEntries::isLive(Value* entry) const {
  return emitter_.CreateIsNotNull(
      emitter_.CreateLoad(emitter_.layout.i32, field(entry, "hash"), "hash"), "is.live");
}

void MapEntries::forEach(llvm::function_ref<void(Value*, Value*)> body) const {
  emitter_.forEachIndex(slots_, [&](Value* index) {
    Value* entry = at(index);
    emitter_.when(isLive(entry), "live", [&] { body(key(entry), value(entry)); });
  });
}

} // namespace sheer::lower
