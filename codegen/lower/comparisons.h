// `==`, `<` and hashing, for every type, by content. They take operands.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

/// Gives one answer, even for vectors; but one for each of their lanes if `type` is that of a lane.
Value* emitComparison(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right);

/// Emits `body` for the arrays that `type->toArray` makes of `collections`, and gives its result.
Value* onArrays(Emitter& emitter, const Type* type, Values collections,
                llvm::function_ref<Value*(const Type* array, Values arrays)> body);

/// Values that are `==` have the same hash, all of whose bits are good.
Value* emitHash(Emitter& emitter, const Type* type, Value* operand);

} // namespace sheer::lower
