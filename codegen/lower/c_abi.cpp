#include "codegen/lower/c_abi.h"

namespace sheer::lower {
namespace {

using llvm::Attribute;
using Way = CValue::Way;

constexpr uint64_t pieceBytes = 8;

/// Calls `visit` with each scalar inside `type`, and its offset.
void forEachScalar(Layout& layout, llvm::Type* type, uint64_t offset,
                   llvm::function_ref<void(llvm::Type*, uint64_t)> visit) {
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type))
    for (auto [index, field] : llvm::enumerate(record->elements()))
      forEachScalar(layout, field, offset + layout.offset(record, index), visit);
  else if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type))
    for (uint64_t index = 0; index < array->getNumElements(); ++index)
      forEachScalar(layout, array->getElementType(),
                    offset + index * layout.size(array->getElementType()), visit);
  else
    visit(type, offset);
}

llvm::Type* pieceAt(Layout& layout, const Type* type, uint64_t start) {
  llvm::SmallVector<llvm::Type*> scalars;
  forEachScalar(layout, layout.of(type), 0, [&](llvm::Type* scalar, uint64_t offset) {
    if (offset / pieceBytes == start / pieceBytes)
      scalars.push_back(scalar);
  });
  if (llvm::all_of(scalars, std::mem_fn(&llvm::Type::isFloatingPointTy)))
    return scalars.size() == 1 ? scalars.front() : llvm::FixedVectorType::get(scalars.front(), 2);
  return llvm::IntegerType::get(layout.ptr->getContext(),
                                8 * std::min(pieceBytes, layout.size(type) - start));
}

Value* addressOfPiece(Emitter& emitter, Value* whole, size_t index) {
  return index == 0
             ? whole
             : emitter.CreateInBoundsPtrAdd(whole, emitter.getInt64(pieceBytes), "piece.ptr");
}

} // namespace

llvm::SmallVector<Value*, 2> CValue::split(Emitter& emitter, Value* operand) const {
  if (way != Way::Pieces)
    return {operand};
  llvm::SmallVector<Value*, 2> values;
  for (auto [index, piece] : llvm::enumerate(pieces))
    values.push_back(emitter.CreateAlignedLoad(piece, addressOfPiece(emitter, operand, index),
                                               emitter.layout.alignment(type), "piece"));
  return values;
}

void CValue::join(Emitter& emitter, Values values, Value* address) const {
  for (auto [index, value] : llvm::enumerate(values))
    emitter.CreateAlignedStore(value, addressOfPiece(emitter, address, index),
                               emitter.layout.alignment(type));
}

CSignature::CSignature(Layout& layout, const Type* resultType) : layout_(layout) {
  llvm::LLVMContext& context = layout.ptr->getContext();
  result = resultType->isUnit() ? CValue{Way::Scalar, resultType, {layout.nothing}}
                                : classify(resultType);
  if (resultType->is(TypeKind::Bool))
    attributes = attributes.addRetAttribute(context, Attribute::ZExt);
  if (result.way != Way::Memory)
    return;
  // The caller says where the result goes, in a first parameter.
  annotateNext(Attribute::getWithStructRetType(context, layout.of(resultType)));
  takeRegisters(layout.ptr);
  types_.push_back(layout.ptr);
}

CValue CSignature::classify(const Type* type) const {
  if (!type->is(TypeKind::Struct))
    return {Way::Scalar, type, {type->isScalar() ? layout_.of(type) : layout_.ptr}};
  if (layout_.size(type) > 2 * pieceBytes)
    return {Way::Memory, type, {layout_.ptr}};
  CValue value{Way::Pieces, type};
  for (uint64_t start = 0; start < layout_.size(type); start += pieceBytes)
    value.pieces.push_back(pieceAt(layout_, type, start));
  return value;
}

/// Takes all that they need, or none.
bool CSignature::takeRegisters(llvm::ArrayRef<llvm::Type*> pieces) {
  int sse = llvm::count_if(pieces, std::mem_fn(&llvm::Type::isFPOrFPVectorTy));
  int general = static_cast<int>(pieces.size()) - sse;
  if (sse > sseRegisters_ || general > generalRegisters_)
    return false;
  sseRegisters_ -= sse;
  generalRegisters_ -= general;
  return true;
}

void CSignature::annotateNext(Attribute attribute) {
  attributes = attributes.addParamAttribute(layout_.ptr->getContext(),
                                            static_cast<unsigned>(types_.size()), attribute);
}

void CSignature::add(const Type* type, bool isLent, bool isVariadic) {
  llvm::LLVMContext& context = layout_.ptr->getContext();
  CValue value = isLent ? CValue{Way::Scalar, type, {layout_.ptr}} : classify(type);
  // LLVM itself puts a scalar on the stack when the registers have run out.
  if (value.way != Way::Memory && !takeRegisters(value.pieces) && value.way == Way::Pieces)
    value = {Way::Memory, type, {layout_.ptr}};
  if (value.way == Way::Memory) {
    annotateNext(Attribute::getWithByValType(context, layout_.of(type)));
    annotateNext(Attribute::getWithAlignment(context, layout_.alignment(type)));
  }
  if (llvm::Type* first = value.pieces.front();
      value.way == Way::Scalar && isNarrowerThanInt(first) && !isVariadic)
    annotateNext(Attribute::get(context, type->isSigned ? Attribute::SExt : Attribute::ZExt));
  llvm::append_range(types_, value.pieces);
  variadicCount_ += isVariadic ? value.pieces.size() : 0;
  parameters.push_back(std::move(value));
}

llvm::FunctionType* CSignature::type(bool isVariadic) const {
  llvm::Type* returned = result.way == Way::Memory ? layout_.nothing
                         : result.pieces.size() == 1
                             ? result.pieces.front()
                             : llvm::StructType::get(result.pieces[0], result.pieces[1]);
  return llvm::FunctionType::get(returned, llvm::ArrayRef(types_).drop_back(variadicCount_),
                                 isVariadic);
}

} // namespace sheer::lower
