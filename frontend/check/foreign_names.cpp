// What Sheer has in place of the functions, types and methods of other languages.

#include "frontend/check/advice.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

namespace sheer {

std::string adviceOnName(llvm::StringRef name) {
  if (llvm::Regex("^([iuf][0-9]+|int|float|bool|char)x[0-9]+$").match(name))
    return "a vector has 2, 4, 8, 16, 32 or 64 lanes, of a number type or of `bool`";
  return llvm::StringSwitch<std::string>(name)
      .Cases({"Ok", "Err"}, "write `." + name.str() + "(...)`")
      .Case("Some", "write `some(...)`")
      .Cases({"None", "null", "nil", "NULL", "nullptr", "undefined"}, "write `none`")
      .Cases({"True", "False"}, "write `" + name.lower() + "`")
      .Cases({"string", "String"}, "the type of text is `str`")
      .Case("double", "write `float`")
      .Cases({"len", "sum", "any", "all", "map", "filter"},
             "it is a method: `xs." + name.str() +
                 (name == "len" || name == "sum" ? "()`" : "(|x| ...)`"))
      .Cases({"sorted", "reversed"},
             "copy the array into a `var`, and call `.sort()` or `.reverse()` on that")
      .Cases({"boolean", "Boolean"}, "write `bool`")
      .Case("Math", "add `import math;`, and write `math.sqrt(x)`")
      .Case("ord", "write `int(c)`")
      .Case("chr", "write `char(n)`")
      .Case("Self", "write the name of the type")
      .Case("self", "make `self` the first parameter of this function, inside an `impl`")
      .Case("range", "write `0..n`; to count down, `n..0 step -1`")
      .Cases({"usize", "isize", "size_t", "long"}, "write `int`; lengths and indices are that too")
      .Cases({"Option", "Optional"}, "an optional `int` is `?int`")
      .Cases({"Vec", "vec", "list", "List"}, "an array is `[1, 2]`, and its type `[int]`")
      .Cases({"dict", "HashMap"}, "a map is `[\"a\": 1]`, and its type `[str: int]`")
      .Case("void", "leave it out: a function without `->` returns nothing")
      .Case("mut", "`&` alone lends a place to be changed")
      .Case("pass", "remove it: a block may be empty")
      .Case("this", "write `self`")
      .Cases({"input", "scanf"}, "`read_line()` gives the next line of input")
      .Cases({"printf", "puts", "fmt", "console", "format", "System", "cout"},
             "write `println(f\"x = {x}\");`")
      .Case("append", "it is a method: `xs.push(x)`")
      .Case("enumerate", "write `for i, x in xs`")
      .Case("_", "`_` throws a value away, so it cannot be read")
      .Default("");
}

std::string adviceOnMethod(const Type& type, llvm::StringRef name) {
  bool isText = type.is(TypeKind::Str);
  if (type.is(TypeKind::Optional) || type.isResult())
    return llvm::StringSwitch<std::string>(name)
        .Cases({"unwrap", "expect"}, "write `!` after it")
        .Case("unwrap_or", "write `?? fallback`")
        .Cases({"is_some", "is_none"}, "compare it with `none`")
        .Default(adviceToUnwrap.str());
  bool isMap = type.is(TypeKind::Map);
  std::string advice =
      llvm::StringSwitch<std::string>(type.hasLength() || isMap ? name : "")
          .Cases({"size", "length"}, "write `.len()`")
          .Cases({"append", "push_back"}, isText ? "write `+=`" : "write `.push(...)`")
          .Case("strip", "write `.trim()`")
          .Case("join", isText ? "it is a method of the array: `words.join(\", \")`" : "")
          .Cases({"substring", "substr", "slice"}, "write `[from..to]`")
          .Cases({"charAt", "at"}, "write `[index]`")
          .Cases({"index", "indexOf", "index_of"}, "write `.find(...)`")
          .Cases({"includes", "contains_key", "containsKey", "contains"},
                 isMap ? "write `.has(...)`" : "write `.contains(...)`")
          .Cases({"insert", "put", "set"}, isMap ? "write `map[key] = value`" : "")
          .Cases({"forEach", "for_each", "enumerate"}, "write `for i, x in xs { ... }`")
          .Cases({"parse", "to_int"}, "write `.parse_int()` or `.parse_float()`")
          .Cases({"toUpperCase", "to_uppercase"}, "write `.upper()`")
          .Cases({"toLowerCase", "to_lowercase"}, "write `.lower()`")
          .Cases({"iter", "into_iter", "collect"},
                 "remove it: `for`, `map` and `filter` take the value itself")
          .Default(adviceOnUse(type));
  return llvm::StringSwitch<std::string>(name)
      .Case("equals", "write `==`: it compares by content")
      .Cases({"clone", "copy"}, "remove it: assigning or passing a value makes a copy")
      .Cases({"to_string", "toString"}, "`str(...)` gives the text of any value")
      .Default(advice);
}

std::string adviceOnArguments(llvm::StringRef method) {
  return llvm::StringSwitch<std::string>(method)
      .Case("get", "for a default, write `map.get(key) ?? 0`")
      .Case("split", "to split at white space, write `.words()`")
      .Case("sort", "for another order, write `.sort_by(|a, b| a > b)` or `.sort_by_key(...)`")
      .Case("pop", "to remove by position, write `.remove(index)`")
      .Default("");
}

} // namespace sheer
