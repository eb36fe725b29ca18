// `==`, `<` and hashing, for every type, by content. They take operands.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

/// Gives one answer, even for vectors; but one for each of their lanes if `type` is that of a lane.
Value* emitComparison(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right);

/// Values that are `==` have the same hash, all of whose bits are good.
Value* emitHash(Emitter& emitter, const Type* type, Value* operand);

} // namespace sheer::lower
