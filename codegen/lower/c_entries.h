// C calls a Sheer function through an entry: a small function with C's convention.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

/// The entry of a lambda without captures, for C to call back.
llvm::Function* defineCallback(Unit& unit, const typed::Function& lambda);

/// Gives an `export` an entry under its plain name. In a library, threads take turns at all of
/// these, since its heap and its globals are made for one.
void defineExport(Unit& unit, const typed::Function& function, bool isInLibrary);

} // namespace sheer::lower
