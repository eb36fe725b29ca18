// Hashes any key by stirring its scalars, one after another, into a 64-bit state.

#include "codegen/lower/comparisons.h"

namespace sheer::lower {
namespace {

/// 2^64 divided by the golden ratio: odd, and with no pattern in its bits.
constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;

/// Folding the two halves of a full product lets every bit of the input reach every bit of the
/// result, so keys that differ only in their high bits still spread out.
Value* stir(Emitter& emitter, Value* state, Value* word) {
  llvm::Type* wide = emitter.getInt128Ty();
  Value* mixed = emitter.CreateZExt(emitter.CreateXor(state, word), wide);
  Value* product = emitter.CreateMul(mixed, llvm::ConstantInt::get(wide, multiplier));
  return emitter.CreateTrunc(emitter.CreateXor(product, emitter.CreateLShr(product, 64)),
                             emitter.layout.i64, "state");
}

Value* addToHash(Emitter& emitter, const Type* type, Value* operand, Value* state);

Value* addParts(Emitter& emitter, const Type* type, Value* address, Value* start) {
  if (type->toArray)
    return onArrays(emitter, type, address, [&](const Type* array, Values items) {
      return addToHash(emitter, array, items[0], start);
    });
  VariableStore& variables = *emitter.variables;
  VariableStore::Id state = variables.declare(emitter.layout.i64, "state", /*isMutable=*/true);
  auto add = [&](const Type* part, Value* at, Value* before) {
    return addToHash(emitter, part, emitter.operandAt(part, at), before);
  };
  if (type->hasVariants())
    start =
        stir(emitter, start, emitter.CreateZExt(emitter.tag(type, address), emitter.layout.i64));
  else if (type->is(TypeKind::Array))
    start = stir(emitter, start, emitter.length(type, address));
  variables.write(state, start);

  if (type->is(TypeKind::Map))
    // A sum, since the order of the entries must not count.
    MapEntries(emitter, type, address).forEach([&](Value* key, Value* value) {
      Value* entry = add(type->value(), value, add(type->key(), key, start));
      variables.write(state, emitter.CreateAdd(variables.read(state), entry));
    });
  else
    emitter.forEachPart(type, address, [&](const Type* part, Emitter::PartFinder find) {
      variables.write(state, add(part, find(address), variables.read(state)));
    });
  return variables.read(state);
}

Value* addToHash(Emitter& emitter, const Type* type, Value* operand, Value* state) {
  llvm::Type* i64 = emitter.layout.i64;
  if (type->is(TypeKind::Pointer))
    return stir(emitter, state, emitter.CreatePtrToInt(operand, i64));
  if (type->isVector()) {
    for (unsigned index = 0; index < type->laneCount(); ++index)
      state = addToHash(emitter, type->lane(), emitter.CreateExtractElement(operand, index, "lane"),
                        state);
    return state;
  }
  if (type->isScalar())
    return stir(emitter, state, emitter.CreateZExt(operand, i64));
  if (type->is(TypeKind::Str)) {
    llvm::CallInst* hash = emitter.callRuntime(
        "sheer_hash_bytes", i64, {emitter.elements(type, operand), emitter.length(type, operand)},
        "hash");
    hash->setOnlyReadsMemory();
    return stir(emitter, state, hash);
  }
  return emitter.callHelper(
      {"hash." + type->name, type, i64, {"value", "state"}}, {operand, state},
      [&](Emitter& inner, Values given) { return addParts(inner, type, given[0], given[1]); },
      "state");
}

} // namespace

Value* emitHash(Emitter& emitter, const Type* type, Value* operand) {
  Value* seed = emitter.getInt64(multiplier);
  return stir(emitter, seed, addToHash(emitter, type, operand, seed));
}

} // namespace sheer::lower
