// The symbols of C++ and Rust, as their authors wrote them.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace sheer::import {

/// `ns::add(int, int)` for `_ZN2ns3addEii`. A symbol that is not mangled stays as it is.
std::string readableName(llvm::StringRef symbol);

/// Whether somebody who asks for `name` means `symbol`: `_ZN2ns3addEii` is also called
/// `ns::add(int, int)`, `ns::add` and `add`.
bool isCalled(llvm::StringRef symbol, llvm::StringRef name);

/// Whether `symbol` belongs to Rust's `core`, `alloc` or `std`, or to C++'s `std` or `__gnu_cxx`.
bool isFromStandardLibrary(llvm::StringRef symbol);

} // namespace sheer::import
