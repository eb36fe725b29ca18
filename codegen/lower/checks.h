// Run-time checks. Each is one call of a small helper, such as `@checked.add.i64`, so the blocks of
// a function are exactly those of its source; the optimiser inlines the helpers. A `site` gives the
// position of the trap, and is asked for only if a check is emitted.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

using LazySite = llvm::function_ref<Value*()>;

/// The helper `checked.<name>`, whose last parameter is the site.
Emitter::Helper checkHelper(const llvm::Twine& name, llvm::Type* result,
                            std::vector<llvm::StringRef> parameters);

/// Traps if `condition` holds. `format` is as for printf, and never holds text of the user's. A
/// mask holds if any lane does, and the first such lane of `values` is shown.
void trapIf(Emitter& emitter, Value* condition, Value* site, llvm::StringRef format,
            Values values = {});

// ---- arithmetic.cpp

/// Any operator on two numbers, or two vectors, but a comparison. A shift count has its own
/// `rightType`.
Value* emitArithmetic(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right,
                      const Type* rightType, LazySite site);

// ---- conversions.cpp

/// `value as to`. Like `widen`, it takes a vector too, given the types of lanes.
Value* emitCast(Emitter& emitter, const Type* from, const Type* to, Value* value);
/// `to(value)`, for scalars or vectors.
Value* emitConversion(Emitter& emitter, const Type* from, const Type* to, Value* value,
                      LazySite site);
/// An integer of `type` as 64 bits, of the same signedness.
Value* widen(Emitter& emitter, const Type* type, Value* value);

// ---- checks.cpp

/// How printf prints a widened integer of `type`.
llvm::StringRef printfCode(const Type* type);

/// These take integers that `widen` has made, and give back what they checked.
Value* checkedIndex(Emitter& emitter, const Type* indexType, Value* index, Value* length,
                    LazySite site);
/// The same for the `count` elements from `index` on.
Value* checkedLanes(Emitter& emitter, const Type* indexType, Value* index, unsigned count,
                    Value* length, Value* site);
Value* checkedCount(Emitter& emitter, const Type* countType, Value* count, uint64_t elementSize,
                    Value* site);
Value* checkedStatus(Emitter& emitter, Value* status, Value* site);

struct SliceBounds {
  Value* from;
  Value* to;
  bool isFromSigned;
  bool isToSigned;
  bool isInclusive;
};
void checkSlice(Emitter& emitter, const SliceBounds& bounds, Value* length, LazySite site);

/// Traps with a fixed `message` unless `condition` holds.
void checkThat(Emitter& emitter, llvm::StringRef name, Value* condition, llvm::StringRef message,
               Value* site);
/// The same, with the `str` at `detail` after the message.
void checkWithDetail(Emitter& emitter, llvm::StringRef name, Value* condition,
                     llvm::StringRef message, Value* detail, Value* site);

} // namespace sheer::lower
