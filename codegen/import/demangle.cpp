// LLVM demangles C++ and Rust's "v0" scheme. Rust's legacy scheme looks like C++, but has escapes
// of its own and ends in a hash, so it is taken apart here.

#include "codegen/import/demangle.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Regex.h>

#include <optional>

namespace sheer::import {
namespace {

using llvm::StringRef;

/// The character that `$code$` stands for.
std::string unescapedCharacter(StringRef code) {
  std::string character;
  if (llvm::UTF32 point = 0; code.consume_front("u") && !code.getAsInteger(16, point)) {
    llvm::convertUTF32ToUTF8String(llvm::ArrayRef(point), character);
    return character;
  }
  return llvm::StringSwitch<const char*>(code)
      .Case("LT", "<")
      .Case("GT", ">")
      .Case("LP", "(")
      .Case("RP", ")")
      .Case("RF", "&")
      .Case("BP", "*")
      .Case("SP", "@")
      .Case("C", ",")
      .Default("?");
}

std::string unescaped(StringRef component) {
  if (component.starts_with("_$"))
    component = component.drop_front();
  std::string result;
  while (!component.empty()) {
    if (component.consume_front("..")) {
      result += "::";
    } else if (component.consume_front("$")) {
      auto [code, rest] = component.split('$');
      result += unescapedCharacter(code);
      component = rest;
    } else {
      result += component.front();
      component = component.drop_front();
    }
  }
  return result;
}

/// `_ZN4main3add17h0123456789abcdefE` is `main::add`: each component follows its length.
std::optional<std::string> legacyRustName(StringRef symbol) {
  if (!symbol.consume_front("_ZN"))
    return std::nullopt;
  llvm::SmallVector<StringRef> components;
  for (size_t length = 0; !symbol.consumeInteger(10, length); symbol = symbol.substr(length))
    components.push_back(symbol.take_front(length));
  if (components.size() < 2 || (symbol != "E" && !symbol.starts_with("E.")))
    return std::nullopt;
  StringRef hash = components.pop_back_val();
  if (!hash.consume_front("h") || hash.size() != 16 || !llvm::all_of(hash, llvm::isHexDigit))
    return std::nullopt;
  return llvm::join(llvm::map_to_vector(components, unescaped), "::");
}

std::optional<std::string> rustName(StringRef symbol) {
  if (std::string name; symbol.starts_with("_R") && llvm::nonMicrosoftDemangle(symbol, name))
    return name;
  return legacyRustName(symbol);
}

/// Without parameters or result type.
std::string qualifiedName(StringRef symbol) {
  if (std::optional<std::string> name = rustName(symbol))
    return *name;
  std::string name;
  bool isCpp = symbol.starts_with("_Z") &&
               llvm::nonMicrosoftDemangle(symbol, name, /*CanHaveLeadingDot=*/false,
                                          /*ParseParams=*/false);
  return isCpp ? name : symbol.str();
}

/// Drops `<int>`, `::<i32>` and `[abi:cxx11]`, but not the `<` that starts `<T as Trait>::f`.
std::string withoutArguments(StringRef name) {
  std::string result;
  for (unsigned depth = 0; !name.empty(); name = name.substr(1)) {
    if (depth == 0 && name.starts_with("[abi:")) {
      name = name.drop_until([](char letter) { return letter == ']'; });
    } else if (depth > 0) {
      name.consume_front("->");
      depth += static_cast<int>(name.starts_with("<")) - static_cast<int>(name.starts_with(">"));
    } else if (name.starts_with("::<")) {
      name = name.drop_front(); // the `<` is dealt with next
    } else if (name.front() == '<' && !result.empty() &&
               !StringRef(result).rtrim('<').ends_with("operator")) {
      depth = 1;
    } else {
      result += name.front();
    }
  }
  return result;
}

/// A path of Rust may start with a type and a trait: `<Type as Trait>::rest`, or `<Type>::rest`.
struct MethodPath {
  StringRef type;
  StringRef trait;
  StringRef rest;
};

std::optional<MethodPath> asMethodPath(StringRef name) {
  if (!name.consume_front("<"))
    return std::nullopt;
  auto [inside, rest] = name.rsplit(">::");
  auto [type, trait] = inside.split(" as ");
  return MethodPath{type, trait, rest};
}

/// Whether `path` starts with a crate other than the standard ones. `i32` and `T` have no crate.
bool isInOtherCrate(StringRef path) {
  static const llvm::Regex crate("([A-Za-z0-9_]+)::");
  llvm::SmallVector<StringRef> found;
  return crate.match(path, &found) && !llvm::is_contained({"core", "alloc", "std"}, found[1]);
}

} // namespace

std::string readableName(StringRef symbol) {
  if (std::optional<std::string> name = rustName(symbol))
    return *name;
  return symbol.starts_with("_Z") ? llvm::demangle(symbol) : symbol.str();
}

bool isCalled(StringRef symbol, StringRef name) {
  if (symbol == name || readableName(symbol) == name)
    return true;
  std::string qualified = qualifiedName(symbol);
  if (qualified == symbol)
    return false;
  std::string plain = withoutArguments(qualified);
  if (std::optional<MethodPath> method = asMethodPath(plain))
    plain = (method->type + "::" + method->rest).str();
  auto endsInName = [&](StringRef path) {
    return path.consume_back(name) && (path.empty() || path.ends_with("::"));
  };
  return endsInName(qualified) || endsInName(plain);
}

bool isFromStandardLibrary(StringRef symbol) {
  if (std::optional<std::string> name = rustName(symbol)) {
    std::string plain = withoutArguments(*name);
    if (std::optional<MethodPath> method = asMethodPath(plain))
      return !isInOtherCrate(method->type) && !isInOtherCrate(method->trait);
    return !isInOtherCrate(plain);
  }
  // `St` is `std::`, and `Sa` to `Sd` are its commonest classes. Marks for a table or guard, for a
  // local name and for a member may come first.
  static const llvm::Regex standardCpp("^_Z(T[VIST]|GV)?Z*(N[rVKRO]*)?(S[tabsiod]|9__gnu_cxx)");
  return standardCpp.match(symbol);
}

} // namespace sheer::import
