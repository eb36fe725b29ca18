#include "codegen/lower/lifetimes.h"

namespace sheer::lower {
namespace {

bool isShared(const Type* type) {
  return type->is(TypeKind::Str) || type->is(TypeKind::Function) || type->isBoxed();
}

/// Adds `change` to the count at the start of `storage`, and gives the new count.
Value* addReferences(Emitter& emitter, Value* storage, int64_t change) {
  llvm::MDNode* tag = emitter.unit.tags.hidden("references");
  Value* count = tagged(emitter.CreateLoad(emitter.layout.i64, storage, "references"), tag);
  count = emitter.CreateNSWAdd(count, emitter.getInt64(change), "references");
  tagged(emitter.CreateStore(count, storage), tag);
  return count;
}

void emitFree(Emitter& emitter, Value* block, Value* size) {
  emitter.callRuntime("sheer_free", nullptr, {block, size});
}

void copyOwnedParts(Emitter& emitter, const Type* type, Value* to, Value* from) {
  if (type->isArray() && !type->element()->ownsMemory())
    return;
  emitter.forEachPart(type, from, [&](const Type* part, Emitter::PartFinder find) {
    if (part->ownsMemory())
      emitCopy(emitter, part, find(to), find(from));
  });
}

void dropOwnedParts(Emitter& emitter, const Type* type, Value* address) {
  if (type->isArray() && !type->element()->ownsMemory())
    return;
  emitter.forEachPart(type, address, [&](const Type* part, Emitter::PartFinder find) {
    if (part->ownsMemory())
      emitDrop(emitter, part, find(address));
  });
}

void copyElements(Emitter& emitter, const Type* array, Value* to, Value* from) {
  Value* length = emitter.length(array, from);
  Value* bytes = emitter.sizeOf(array->element(), length);
  Value* data = emitter.allocate(bytes, "data");
  emitter.CreateMemCpy(data, {}, emitter.elements(array, from), {}, bytes);
  emitter.setHeader(array, to, data, length, length);
}

/// Frees the elements of an array, or the box of an enum that was its last owner.
void destroy(Emitter& emitter, const Type* type, Value* address) {
  dropOwnedParts(emitter, type, address);
  if (type->is(TypeKind::Array))
    return emitFree(
        emitter, emitter.elements(type, address),
        emitter.sizeOf(type->element(), emitter.headerField(type, address, CapacityField)));
  emitter.forEachVariant(type, address, [&](unsigned variant) {
    if (!type->variants[variant].payload.empty())
      emitFree(emitter, emitter.sharedStorage(type, address),
               emitter.getInt64(emitter.layout.size(emitter.layout.boxOf(type, variant))));
  });
}

/// Values of this type can nest without limit, so the runtime sees to it that the stack holds.
void destroyNested(Emitter& emitter, const Type* type, Value* address) {
  Value* destructor =
      type->is(TypeKind::Function)
          ? static_cast<Value*>(emitter.CreateLoad(
                emitter.layout.ptr,
                emitter.CreateConstInBoundsGEP1_64(
                    emitter.layout.ptr, emitter.sharedStorage(type, address), DestroyField),
                "destroy"))
          : emitter.defineHelper({"destroy." + type->name, type, nullptr, {"value"}},
                                 emitter.layout.ptr, [&](Emitter& inner, Values given) {
                                   destroy(inner, type, given[0]);
                                   return nullptr;
                                 });
  // The runtime gets a copy of the header, so that the original can stay in registers.
  Value* header = emitter.temporary(type, "header");
  emitter.copyBytes(type, header, address);
  emitter.callRuntime("sheer_drop_nested", nullptr,
                      {destructor, header, emitter.getInt64(emitter.layout.size(type))});
}

void release(Emitter& emitter, const Type* type, Value* address) {
  Value* storage = emitter.sharedStorage(type, address);
  emitter.when(emitter.CreateIsNotNull(storage), "shared", [&] {
    emitter.when(emitter.CreateIsNull(addReferences(emitter, storage, -1)), "last", [&] {
      if (!type->is(TypeKind::Str))
        return destroyNested(emitter, type, address);
      Value* size = emitter.CreateConstInBoundsGEP1_64(emitter.layout.i64, storage, 1, "size.ptr");
      emitFree(emitter, storage, emitter.CreateLoad(emitter.layout.i64, size, "size"));
    });
  });
}

} // namespace

void emitCopy(Emitter& emitter, const Type* type, Value* to, Value* from) {
  if (!type->ownsMemory())
    return emitter.copyBytes(type, to, from);
  emitter.callHelper({"copy." + type->name, type, nullptr, {"to", "from"}}, {to, from},
                     [&](Emitter& inner, Values given) {
                       if (type->is(TypeKind::Array))
                         copyElements(inner, type, given[0], given[1]);
                       else
                         inner.copyBytes(type, given[0], given[1]);
                       if (!isShared(type)) {
                         copyOwnedParts(inner, type, given[0], given[1]);
                       } else {
                         Value* storage = inner.sharedStorage(type, given[1]);
                         inner.when(inner.CreateIsNotNull(storage), "shared",
                                    [&] { addReferences(inner, storage, 1); });
                       }
                       return nullptr;
                     });
}

void emitView(Emitter& emitter, const Type* type, Value* to, Value* from) {
  if (!type->ownsMemory() || isShared(type))
    return emitCopy(emitter, type, to, from);
  emitter.callHelper(
      {"view." + type->name, type, nullptr, {"to", "from"}}, {to, from},
      [&](Emitter& inner, Values given) {
        inner.copyBytes(type, given[0], given[1]);
        if (type->is(TypeKind::Array))
          inner.CreateStore(inner.getInt64(0), inner.part(type, given[0], CapacityField));
        else
          inner.forEachPart(type, given[1], [&](const Type* part, Emitter::PartFinder find) {
            emitView(inner, part, find(given[0]), find(given[1]));
          });
        return nullptr;
      });
}

void emitMove(Emitter& emitter, const Type* type, Value* to, Value* from) {
  emitter.copyBytes(type, to, from);
  emitter.clear(type, from);
}

void emitMoveOrCopy(Emitter& emitter, const Type* type, Value* to, Value* from, Value* mayTake) {
  emitter.callHelper({"move.or.copy." + type->name,
                      type,
                      nullptr,
                      {"to", "from", "may.take"},
                      /*isAlwaysInlined=*/true},
                     {to, from, mayTake}, [&](Emitter& inner, Values given) {
                       inner.when(given[2], "move", [&] {
                         emitMove(inner, type, given[0], given[1]);
                         inner.CreateRetVoid();
                         inner.endPath();
                       });
                       emitCopy(inner, type, given[0], given[1]);
                       return nullptr;
                     });
}

void emitDrop(Emitter& emitter, const Type* type, Value* address) {
  if (!type->ownsMemory())
    return;
  emitter.callHelper(
      {"drop." + type->name, type, nullptr, {"value"}}, address, [&](Emitter& inner, Values given) {
        if (isShared(type))
          release(inner, type, given[0]);
        else if (!type->is(TypeKind::Array))
          dropOwnedParts(inner, type, given[0]);
        else
          inner.when(
              inner.CreateIsNotNull(inner.headerField(type, given[0], CapacityField)), "owned",
              [&] { (type->isRecursive() ? destroyNested : destroy)(inner, type, given[0]); });
        return nullptr;
      });
}

void emitNewBox(Emitter& emitter, const Type* type, Value* address, unsigned variant) {
  Layout& layout = emitter.layout;
  Value* box = emitter.allocate(emitter.getInt64(layout.size(layout.boxOf(type, variant))), "box");
  emitter.CreateStore(emitter.getInt64(1), box);
  emitter.CreateStore(box,
                      emitter.CreateStructGEP(layout.of(type), address, PayloadField, "box.ptr"));
}

void emitUnshare(Emitter& emitter, const Type* type, Value* address) {
  emitter.callHelper({"unshare." + type->name, type, nullptr, {"value"}}, address,
                     [&](Emitter& inner, Values given) {
                       Value* box = inner.sharedStorage(type, given[0]);
                       Value* references = inner.CreateLoad(inner.layout.i64, box, "references");
                       inner.when(inner.CreateICmpNE(references, inner.getInt64(1)), "shared", [&] {
                         Value* old = inner.temporary(type, "old");
                         inner.copyBytes(type, old, given[0]);
                         inner.forEachVariant(type, old, [&](unsigned variant) {
                           emitNewBox(inner, type, given[0], variant);
                           for (auto [index, part] : llvm::enumerate(type->partsOf(variant)))
                             emitCopy(inner, part, inner.part(type, given[0], index, variant),
                                      inner.part(type, old, index, variant));
                         });
                         addReferences(inner, box, -1);
                       });
                       return nullptr;
                     });
}

llvm::Function* environmentDestructor(Emitter& emitter, const typed::Function& lambda) {
  return emitter.defineHelper(
      {"destroy." + lambda.name, &lambda, nullptr, {"closure"}}, emitter.layout.ptr,
      [&](Emitter& inner, Values given) {
        llvm::StructType* type = inner.layout.environmentOf(lambda);
        Value* environment = inner.sharedStorage(lambda.valueType, given[0]);
        for (auto [index, capture] : llvm::enumerate(lambda.captures))
          emitDrop(inner, capture->type,
                   inner.CreateStructGEP(type, environment, FirstCaptureField + index));
        emitFree(inner, environment, inner.getInt64(inner.layout.size(type)));
        return nullptr;
      });
}

} // namespace sheer::lower
