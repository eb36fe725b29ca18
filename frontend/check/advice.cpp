#include "frontend/check/advice.h"

#include "frontend/source/spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer {
namespace {

bool isByte(const Type& type) {
  return type.name == "u8";
}

constexpr llvm::StringRef adviceOnBytes =
    "`s[i]` is a byte: compare it with a `char` such as 'a', or take `char(s[i])` or `s[i..=i]`";

constexpr llvm::StringRef adviceOnQuotes =
    "a `char` takes single quotes, as in 'a'; `str(c)` is its text";

} // namespace

void suggest(Diagnostic& diagnostic, llvm::StringRef name,
             llvm::ArrayRef<llvm::StringRef> candidates) {
  if (llvm::StringRef meant = closestSpelling(name, candidates); !meant.empty())
    diagnostic.help = "did you mean `" + meant.str() + "`?";
}

std::string listOf(std::vector<llvm::StringRef> names) {
  llvm::sort(names);
  names.erase(llvm::unique(names), names.end());
  return "`" + llvm::join(names, "`, `") + "`";
}

std::string adviceOnUse(const Type& found) {
  if (found.isUnit())
    return "this comes from a call that returns nothing: a function needs `->` to return a value, "
           "and `sort` and `push` change the array itself";
  return found.is(TypeKind::Optional) ? adviceToUnwrap.str() : "";
}

std::string adviceOnMismatch(const Type& wanted, const Type& found) {
  if (found.isUnit() && !wanted.isResult())
    return adviceOnUse(found);
  if (wanted.is(TypeKind::Char) && found.is(TypeKind::Str))
    return adviceOnQuotes.str();
  if (found.name == wanted.name)
    return "these are two types with one name: one of them has been declared again";
  if (found.isNumber() && wanted.isNumber())
    return "convert it with `" + wanted.name + "(...)`";
  if ((found.is(TypeKind::Optional) || found.isResult()) && found.element() == &wanted)
    return adviceToUnwrap.str();
  if (wanted.isResult() && wanted.element() == &found)
    return "write `.Ok(...)`";
  if (found.is(TypeKind::FixedArray) && wanted.is(TypeKind::Array) &&
      found.element() == wanted.element())
    return "a slice of all of it, `[..]`, is a `" + wanted.name + "`";
  if (wanted.is(TypeKind::Bool) && (found.isNumber() || found.hasLength()))
    return found.isNumber() ? "compare it, as in `n != 0`" : "ask `!xs.is_empty()`";
  if (wanted.is(TypeKind::Str))
    return isByte(found) ? adviceOnBytes.str() : "`str(...)` gives the text of any value";
  return adviceOnVectors(wanted, found);
}

std::string adviceOnTuplePattern(const Type& found) {
  if (found.is(TypeKind::Tuple))
    return "give it " + counted(found.fields.size(), "part");
  if (found.isArray() || found.is(TypeKind::Struct))
    return "only a tuple can be taken apart: write `xs[0]`, or `point.x`";
  return "this is one value; to ask a map if it has a key, write `if let value = map.get(key)`";
}

std::string adviceOnVectors(const Type& wanted, const Type& found) {
  if (found.isMask() && wanted.is(TypeKind::Bool))
    return "there is an answer for each lane: use `.any()`, `.all()` or `.select(a, b)`";
  if (!wanted.isVector())
    return "";
  if (found.isArray())
    return "`" + wanted.name + ".load(xs, 0)` takes the lanes from an array";
  if (found.canBeLane())
    return "`" + wanted.name + ".splat(x)` has `x` in every lane";
  bool converts = found.laneCount() == wanted.laneCount() && !found.isMask() && !wanted.isMask();
  return converts ? "convert it with `" + wanted.name + "(...)`" : "";
}

std::string adviceOnOperands(BinaryOp op, const Type& left, const Type& right) {
  if (op == BinaryOp::Multiply && left.hasLength() && right.isInteger())
    return left.isArray() ? "write `[value; count]`" : "write `text.repeat(count)`";
  if (left.isVector() != right.isVector())
    return "beside a vector goes another of its type, or one `" +
           (left.isVector() ? left : right).lane()->name + "` for all lanes";
  if (left.isVector())
    return adviceOnVectors(left, right);
  if (left.isNumber() && right.isNumber()) {
    bool isLeftWider =
        left.isFloat() != right.isFloat() ? left.isFloat() : left.number >= right.number;
    return "convert one of them, as in `" + (isLeftWider ? left : right).name + "(...)`";
  }
  if (std::string advice = adviceOnUse(adviceOnUse(left).empty() ? right : left); !advice.empty())
    return advice;
  if (left.is(TypeKind::Bool) && right.isNumber())
    return "a `bool` is no number: test it as `flag` or `!flag`, or take `int(flag)`";
  if (left.is(TypeKind::Char) || right.is(TypeKind::Char))
    return left.is(TypeKind::Str) || right.is(TypeKind::Str)
               ? adviceOnQuotes.str()
               : "take the code of a `char` first, as in `int(c) - int('0')`";
  if (left.is(TypeKind::Str) || right.is(TypeKind::Str))
    return isByte(left) || isByte(right)
               ? adviceOnBytes.str()
               : "`str(...)` gives the text of any value, and so does a hole in `f\"{...}\"`";
  return left.name == right.name ? adviceOnMismatch(left, right) : "";
}

} // namespace sheer
