// `==`, `<` and hashing, for every type, by content. They take operands.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

Value* emitComparison(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right);

/// Values that are `==` have the same hash, all of whose bits are good.
Value* emitHash(Emitter& emitter, const Type* type, Value* operand);

} // namespace sheer::lower
