// The `help:` lines that depend on more than the kind of the error.
#pragma once

#include "frontend/check/type.h"
#include "frontend/source/diagnostics.h"

namespace sheer {

/// Adds "did you mean" to `diagnostic`, if one of `candidates` is spelt much like `name`.
void suggest(Diagnostic& diagnostic, llvm::StringRef name,
             llvm::ArrayRef<llvm::StringRef> candidates);

/// `names` in alphabetical order, each once and in backquotes.
std::string listOf(std::vector<llvm::StringRef> names);

/// Each of these gives nothing if there is nothing useful to say.
std::string adviceOnMismatch(const Type& wanted, const Type& found);
std::string adviceOnOperands(BinaryOp op, const Type& left, const Type& right);
/// For a value that is used as if it were of another kind.
std::string adviceOnUse(const Type& found);
std::string adviceOnTuplePattern(const Type& found);
std::string adviceOnVectors(const Type& wanted, const Type& found);

// ---- foreign_names.cpp
/// For a name that other languages have.
std::string adviceOnName(llvm::StringRef name);
std::string adviceOnMethod(const Type& type, llvm::StringRef name);
/// For a method of the library that takes other arguments elsewhere.
std::string adviceOnArguments(llvm::StringRef method);

constexpr llvm::StringRef adviceToUnwrap =
    "get the value inside first, with `??`, `!`, `try` or `if let`";

} // namespace sheer
