// Chooses an expression for a type.

#include "tests/differential/generator.h"

namespace sheer::differential {
namespace {

std::string padded(std::string text, size_t width, char side) {
  size_t length = llvm::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
  return text.insert(side == '>' ? 0 : text.size(), width - std::min(width, length), ' ');
}

} // namespace

Code Generator::expression(const Type* type) {
  llvm::SaveAndRestore depth(depth_, depth_ + 1);
  unsigned often = isDeep() ? 0 : 1;
  auto read = [&]() -> Attempt {
    std::optional<Place> place =
        anyPlace([&](const Type& found) { return &found == type; }, /*isChanged=*/false);
    return place ? Attempt(place->read()) : std::nullopt;
  };
  return choose({{14, read},
                 {4, [&] { return typed(type, literal(type)); }},
                 {often * 16, [&] { return ofOwnKind(type); }},
                 {often * 4, [&] { return anyCall(type); }},
                 {often * 2, [&] { return callOfValue(type); }},
                 {often * 2, [&] { return importedCall(type); }},
                 {often * 2, [&] { return conditional(type); }},
                 {often * 1, [&] { return match(type); }},
                 {often * 1, [&] { return fromOptional(type); }},
                 {often * 2, [&] { return query(type); }},
                 {often * 2, [&] { return removal(type); }},
                 {often * 1, [&] { return fromVector(type); }}});
}

Code Generator::expected(const Type* type) {
  // Far down, a variable's index could call for a literal of the same type again.
  return depth_ > 8 || chance(35) ? literal(type) : expression(type);
}

Code Generator::ofOwnKind(const Type* type) {
  auto when = [&](Kind kind, unsigned weight) { return type->is(kind) ? weight : 0; };
  unsigned isNumber = type->isNumber() ? 1 : 0;
  return choose(
      {{1, [&] { return typed(type, literal(type)); }},
       {isNumber * 14 + when(Kind::Text, 3) + when(Kind::Array, 2),
        [&] { return arithmetic(type); }},
       {isNumber * 2, [&] { return unary(type); }},
       {isNumber * 5, [&] { return anyConversion(type); }},
       {isNumber * 2, [&] { return namedConstant(type); }},
       {isNumber * 1, [&] { return cCall(type); }},
       {when(Kind::Integer, 3), [&] { return integerMethod(type); }},
       {when(Kind::Bool, 12), [&] { return comparison(chance(60) ? anyNumber() : anyType()); }},
       {when(Kind::Bool, 4), [&] { return logic(); }},
       {when(Kind::Bool, 3), [&] { return search(); }},
       {when(Kind::Text, 4), [&] { return formatString(); }},
       {when(Kind::Text, 3), [&] { return textSlice(); }},
       {when(Kind::Text, 1), [&] { return textMethod(); }},
       {type->name == "u8" ? 3U : 0, [&] { return byteOfText(); }},
       {when(Kind::Array, 2), [&] { return slice(type); }},
       {when(Kind::Array, 2), [&] { return arrayMethod(type); }},
       {when(Kind::Vector, 8), [&] { return vectorOperation(type); }}});
}

Code Generator::conditional(const Type* type) {
  Code condition = expression(bool_);
  Code then = expression(type);
  Code otherwise = expression(type);
  return {"(if " + condition.text + " { " + then.text + " } else { " + otherwise.text + " })",
          [=](Machine& machine) {
            return (condition.run(machine).number ? then : otherwise).run(machine);
          }};
}

/// `??`, `!` or `try`.
Code Generator::fromOptional(const Type* type) {
  const Type* wrapper = anyType([&](const Type& found) {
    return found.is(Kind::Optional, Kind::Result) && found.parts[0] == type;
  });
  wrapper = wrapper ? wrapper : optionalOf(type);
  Code wrapped = expression(wrapper);
  Wide success = wrapper->successVariant();
  auto unwrap = [&](const std::string& text, const Meaning& onFailure) {
    return apply(text, {wrapped}, [=](Given& given) {
      return given[0].number == success ? given[0].parts[0] : onFailure(given);
    });
  };
  if (context_.result && context_.result->kind == wrapper->kind)
    return unwrap("(try $0)", [](Given& given) -> Value { throw Return{given[0]}; });
  if (chance(25))
    return unwrap("($0)@!", [](Given&) -> Value { throw Fault{"`!` found"}; });
  Code fallback = expression(type);
  return unwrap("($0 ?? " + fallback.text + ")",
                [=](Given& given) { return fallback.run(given.machine); });
}

Code Generator::formatString() {
  const Type* type = anyType();
  Code value = expression(type);
  // A hole can hold no braces.
  if (value.text.find_first_of("{}") != std::string::npos)
    return apply("str($0)", {value},
                 [=](Given& given) { return Value::of(shown(*type, given[0])); });
  size_t width = 1 + below(8);
  char side = oneOf({'<', '>'});
  return apply("f\"%{$0:" + (side + std::to_string(width)) + "}|\"", {value}, [=](Given& given) {
    return Value::of("%" + padded(shown(*type, given[0]), width, side) + "|");
  });
}

} // namespace sheer::differential
