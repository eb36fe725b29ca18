#include "frontend/check/advice.h"

#include "frontend/source/spelling.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

namespace sheer {
namespace {

bool isByte(const Type& type) {
  return type.name == "u8";
}

constexpr llvm::StringRef adviceOnBytes =
    "`s[i]` is a byte: compare it with a `char` such as 'a', or take `char(s[i])` or `s[i..=i]`";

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

std::string adviceOnMismatch(const Type& wanted, const Type& found) {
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
  if (wanted.is(TypeKind::Str) && !found.isUnit())
    return isByte(found) ? adviceOnBytes.str() : "`str(...)` gives the text of any value";
  return adviceOnVectors(wanted, found);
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
  if (left.is(TypeKind::Optional) || right.is(TypeKind::Optional))
    return adviceToUnwrap.str();
  if (left.is(TypeKind::Str) || right.is(TypeKind::Str))
    return isByte(left) || isByte(right)
               ? adviceOnBytes.str()
               : "`str(...)` gives the text of any value, and so does a hole in `f\"{...}\"`";
  return left.name == right.name ? adviceOnMismatch(left, right) : "";
}

std::string adviceOnName(llvm::StringRef name) {
  if (llvm::Regex("^([iuf][0-9]+|int|float|bool|char)x[0-9]+$").match(name))
    return "a vector has 2, 4, 8, 16, 32 or 64 lanes, of a number type or of `bool`";
  return llvm::StringSwitch<std::string>(name)
      .Cases({"Ok", "Err"}, "write `." + name.str() + "(...)`")
      .Case("Some", "write `some(...)`")
      .Cases({"None", "null", "nil", "NULL"}, "write `none`")
      .Cases({"True", "False"}, "write `" + name.lower() + "`")
      .Cases({"string", "String"}, "the type of text is `str`")
      .Case("double", "write `float`")
      .Case("len", "it is a method: `xs.len()`")
      .Case("range", "write `0..n`")
      .Cases({"usize", "isize", "size_t", "long"}, "write `int`; lengths and indices are that too")
      .Cases({"Option", "Optional"}, "an optional `int` is `?int`")
      .Cases({"Vec", "vec", "list", "List"}, "an array is `[1, 2]`, and its type `[int]`")
      .Cases({"dict", "HashMap"}, "a map is `[\"a\": 1]`, and its type `[str: int]`")
      .Case("void", "leave it out: a function without `->` returns nothing")
      .Case("mut", "`&` alone lends a place to be changed")
      .Case("pass", "remove it: a block may be empty")
      .Case("this", "write `self`")
      .Cases({"input", "scanf"}, "`read_line()` gives the next line of input")
      .Cases({"printf", "puts", "fmt", "console", "format"}, "write `println(f\"x = {x}\");`")
      .Case("append", "it is a method: `xs.push(x)`")
      .Case("enumerate", "write `for i, x in xs`")
      .Case("_", "`_` throws a value away, so it cannot be read")
      .Default("");
}

std::string adviceOnMethod(const Type& type, llvm::StringRef name) {
  bool isText = type.is(TypeKind::Str);
  if (type.is(TypeKind::Optional) || type.isResult())
    return name == "unwrap" ? "write `!` after it" : adviceToUnwrap.str();
  bool isCollection = type.hasLength() || type.is(TypeKind::Map);
  std::string advice =
      llvm::StringSwitch<std::string>(isCollection ? name : "")
          .Cases({"size", "length"}, "write `.len()`")
          .Cases({"append", "push_back"}, isText ? "write `+=`" : "write `.push(...)`")
          .Case("strip", "write `.trim()`")
          .Cases({"contains_key", "containsKey"}, "write `.has(...)`")
          .Cases({"iter", "into_iter"},
                 "remove it: `for`, `map` and `filter` take the value itself")
          .Default("");
  return llvm::StringSwitch<std::string>(name)
      .Cases({"clone", "copy"}, "remove it: assigning or passing a value makes a copy")
      .Cases({"to_string", "toString"}, "`str(...)` gives the text of any value")
      .Default(advice);
}

} // namespace sheer
