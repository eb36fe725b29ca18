// What the lifter knows of functions by their names alone.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace sheer::lift {

/// The result and then the parameters, a letter each: `v`oid, `i`nt, `l`ong, `p`ointer, `f`loat or
/// `d`ouble. After a last `%` come the values of a `printf` format, and after a `&` the pointers of
/// a `scanf` format. Empty if it is not known; a call then passes all that it might.
llvm::StringRef prototypeOf(llvm::StringRef name);

/// The letters for the values that `format` takes, as the `%` or `&` in `style` says. Nothing if it
/// has a conversion that is not known.
std::optional<std::string> argumentsOfFormat(llvm::StringRef format, char style);

bool neverReturns(llvm::StringRef name);
bool returnsTwice(llvm::StringRef name);
/// Whether a compiler adds it to every executable, to start and end it.
bool isStartUpCode(llvm::StringRef name);

} // namespace sheer::lift
