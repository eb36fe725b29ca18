// Copying, moving and dropping values that own memory. Each type gets its own helpers, such as
// `@"drop.[str]"`. Arrays and maps are copied in full; strings, closures and boxes count
// references.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

/// `to` holds no value before any of these.
void emitCopy(Emitter& emitter, const Type* type, Value* to, Value* from);
/// Like a copy, but its arrays are slices of those in `from`: to be read, and dropped, before that
/// changes.
void emitView(Emitter& emitter, const Type* type, Value* to, Value* from);
void emitMove(Emitter& emitter, const Type* type, Value* to, Value* from);
/// Moves if `mayTake` holds at run time, and copies if not.
void emitMoveOrCopy(Emitter& emitter, const Type* type, Value* to, Value* from, Value* mayTake);
void emitDrop(Emitter& emitter, const Type* type, Value* address);

/// Gives the boxed enum at `address` a new box, for `variant`, whose payload is still to be filled.
void emitNewBox(Emitter& emitter, const Type* type, Value* address, unsigned variant);
/// Makes sure that no other value shares the box, so that the payload can be changed.
void emitUnshare(Emitter& emitter, const Type* type, Value* address);
/// The function that frees the environment of `lambda`, given the address of a closure.
llvm::Function* environmentDestructor(Emitter& emitter, const typed::Function& lambda);

} // namespace sheer::lower
