// The attributes by which lowering tells later stages what LLVM has no word for.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace sheer {

/// On a parameter that takes the position of a call, as an index into the program's sites.
constexpr llvm::StringRef siteAttribute = "sheer-site";

/// On a function that has no source: a check, or an operation on some type.
constexpr llvm::StringRef helperAttribute = "sheer-helper";

/// On a function that runs just once: top-level code, or `main`.
constexpr llvm::StringRef onceAttribute = "sheer-once";

/// On an argument that is a function value written in place: a slot that is filled just once.
constexpr llvm::StringRef lambdaAttribute = "sheer-lambda";

} // namespace sheer
