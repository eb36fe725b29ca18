// Turns a module that was lowered like a whole program into one piece of a session.
#pragma once

#include <llvm/IR/Module.h>

namespace sheer::repl {

/// Whether the program's own code in `module` loops or recurses, or might be called from a loop
/// later.
bool mayRunLong(llvm::Module& module);

/// If `function` may be a value, makes sure that its start can be overwritten with a jump.
void leaveRoomForJump(llvm::Function& function);

/// Has each function that uses `variable` copy it in at its start, and back out at its end. It can
/// then live in a register, as it would in a whole program. No two of those functions may be active
/// at once.
void workOnLocalCopy(llvm::GlobalVariable& variable);

} // namespace sheer::repl
