// Building values: constants, structs, variants, arrays and closures.

#include "codegen/lower/function_lowering.h"

namespace sheer::lower {

Value* FunctionLowering::lower(const typed::Blank& /*blank*/, Target target) {
  if (llvm::Type* type = scalarType(target.expr))
    return llvm::Constant::getNullValue(type);
  clear(target.expr.type, target.destination);
  return nullptr;
}

Value* FunctionLowering::lower(const typed::Constant& /*constant*/, Target target) {
  if (target.expr.type->isScalar())
    return unit.data.valueOf(target.expr);
  copyBytes(target.expr.type, target.destination, unit.data.addressOf(target.expr));
  return nullptr;
}

void FunctionLowering::buildParts(const typed::Exprs& parts,
                                  llvm::function_ref<Value*(unsigned)> addressOf) {
  size_t depth = cleanups_.size();
  for (auto [index, expr] : llvm::enumerate(parts)) {
    if (expr->type->isScalar()) {
      Value* value = scalar(*expr);
      CreateStore(value, addressOf(index));
    } else {
      Value* address = addressOf(index);
      emit(*expr, address);
      // A `try` in a later part may leave before the whole exists.
      dropLater(expr->type, address);
    }
  }
  cleanups_.resize(depth);
}

Value* FunctionLowering::buildOnStack(llvm::Type* type, const typed::Exprs& parts,
                                      unsigned firstField) {
  Value* whole = allocateSlot(*this, type, "parts");
  buildParts(parts, [&](unsigned index) {
    return CreateConstInBoundsGEP2_32(type, whole, 0, firstField + index, "part.ptr");
  });
  return whole;
}

Value* FunctionLowering::moveToHeap(llvm::Type* type, Value* temporary, const llvm::Twine& name) {
  Value* block = allocate(getInt64(layout.size(type)), name);
  CreateMemCpy(block, {}, temporary, {}, layout.size(type));
  return block;
}

Value* FunctionLowering::lower(const typed::Construct& construct, Target target) {
  const Type* type = target.expr.type;
  Value* destination = target.destination;
  if (type->isVector())
    return buildVector(construct, type);
  if (type->isScalar())
    return unit.data.valueOf(target.expr);
  if (type->isArray() && target.expr.isStatic()) {
    emitCopy(*this, type, destination, unit.data.addressOf(target.expr));
  } else if (type->is(TypeKind::Array)) {
    llvm::Type* all = llvm::ArrayType::get(layout.of(type->element()), construct.parts.size());
    Value* count = getInt64(construct.parts.size());
    setHeader(type, destination, moveToHeap(all, buildOnStack(all, construct.parts), "data"), count,
              count);
  } else if (type->is(TypeKind::FixedArray)) {
    buildParts(construct.parts, [&](unsigned index) {
      return element(type->element(), destination, getInt64(index));
    });
  } else if (type->isBoxed() && !construct.parts.empty()) {
    llvm::Type* payloadType = layout.payloadOf(type, construct.variant);
    Value* payload = buildOnStack(payloadType, construct.parts);
    emitNewBox(*this, type, destination, construct.variant);
    CreateMemCpy(part(type, destination, 0, construct.variant), {}, payload, {},
                 layout.size(payloadType));
  } else if (type->isBoxed()) {
    clear(type, destination);
  } else {
    buildParts(construct.parts,
               [&](unsigned index) { return part(type, destination, index, construct.variant); });
  }
  if (type->hasVariants())
    CreateStore(getIntN(type->tagBits(), construct.variant), destination);
  return nullptr;
}

Value* FunctionLowering::lower(const typed::Repeat& repeat, Target target) {
  const Type* type = target.expr.type;
  const Type* elementType = type->element();
  Value* value = operand(*repeat.value);
  if (type->isVector())
    return CreateVectorSplat(type->laneCount(), value, "lanes");
  Value* count = widen(*this, repeat.count->type, scalar(*repeat.count));
  Value* data = target.destination;
  if (type->is(TypeKind::Array)) {
    count = checkedCount(*this, repeat.count->type, count, layout.size(elementType),
                         site(repeat.count->span));
    data = allocate(sizeOf(elementType, count), "data");
    setHeader(type, target.destination, data, count, count);
  }
  if (auto* known = llvm::dyn_cast<llvm::Constant>(value);
      elementType->isScalar() && known && known->isNullValue()) {
    CreateMemSet(data, getInt8(0), sizeOf(elementType, count), layout.alignment(elementType));
    return nullptr;
  }
  if (layout.size(elementType) == 0)
    return nullptr;
  forEachIndex(count, [&](Value* index) {
    if (elementType->isScalar())
      CreateStore(value, element(elementType, data, index));
    else
      emitCopy(*this, elementType, element(elementType, data, index), value);
  });
  return nullptr;
}

Value* FunctionLowering::lower(const typed::Closure& closure, Target target) {
  Value* environment = llvm::ConstantPointerNull::get(layout.ptr);
  if (!closure.captures.empty()) {
    llvm::StructType* type = layout.environmentOf(*closure.function);
    Value* captures = buildOnStack(type, closure.captures, FirstCaptureField);
    CreateStore(getInt64(1), captures);
    CreateStore(environmentDestructor(*this, *closure.function),
                CreateStructGEP(type, captures, DestroyField, "destroy.ptr"));
    environment = moveToHeap(type, captures, "environment");
  }
  llvm::Type* pair = layout.of(target.expr.type);
  CreateStore(unit.function(*closure.function),
              CreateStructGEP(pair, target.destination, CodeField, "code.ptr"));
  CreateStore(environment,
              CreateStructGEP(pair, target.destination, EnvironmentField, "environment.ptr"));
  return nullptr;
}

} // namespace sheer::lower
