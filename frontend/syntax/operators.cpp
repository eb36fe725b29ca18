#include "frontend/syntax/operators.h"

#include <algorithm>
#include <array>

namespace sheer {
namespace {

// In the order of the enumerations.
constexpr auto unarySpellings = std::to_array<llvm::StringRef>({"-", "!", "~", "try"});
constexpr auto binarySpellings = std::to_array<llvm::StringRef>(
    {"+",  "-",  "*",  "/",  "%", "+%", "-%", "*%", "&",  "|",  "^",
     "<<", ">>", "==", "!=", "<", "<=", ">",  ">=", "&&", "||", "??"});

} // namespace

llvm::StringRef spelling(UnaryOp op) {
  return unarySpellings[static_cast<size_t>(op)];
}

llvm::StringRef spelling(BinaryOp op) {
  return binarySpellings[static_cast<size_t>(op)];
}

UnaryOp unaryOperator(llvm::StringRef text) {
  return static_cast<UnaryOp>(std::ranges::find(unarySpellings, text) - unarySpellings.begin());
}

BinaryOp binaryOperator(llvm::StringRef text) {
  return static_cast<BinaryOp>(std::ranges::find(binarySpellings, text) - binarySpellings.begin());
}

} // namespace sheer
