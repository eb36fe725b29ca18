// The types of a program. Each is built on those that it already has.

#include "tests/differential/generator.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::differential {
namespace {

std::string listed(const Types& types) {
  return llvm::join(llvm::map_range(types, [](const Type* type) { return type->name; }), ", ");
}

std::string declarationOf(const Type& record) {
  std::vector<std::string> members;
  for (auto [index, field] : llvm::enumerate(record.parts))
    members.push_back("f" + std::to_string(index) + ": " + field->name);
  if (record.lastDefault)
    members.back() += " = " + shown(*record.parts.back(), *record.lastDefault, true);
  for (const auto& [name, payload] : record.variants)
    members.push_back(payload.empty() ? name : name + "(" + listed(payload) + ")");
  return (record.is(Kind::Enum) ? "enum " : "struct ") + record.name + " { " +
         llvm::join(members, ", ") + " }";
}

} // namespace

const Type* Generator::intern(Type type) {
  return &types_.try_emplace(type.name, type).first->second;
}

const Type* Generator::integer(unsigned bits, bool isSigned) {
  std::string name = (isSigned ? "i" : "u") + std::to_string(bits);
  return intern({Kind::Integer, name == "i64" ? "int" : name, {}, bits, isSigned});
}

const Type* Generator::arrayOf(const Type* element) {
  return intern({Kind::Array, "[" + element->name + "]", {element}});
}

const Type* Generator::optionalOf(const Type* value) {
  return intern(
      {Kind::Optional, "?" + value->name, {value}, 0, false, {{"none"}, {"some", {value}}}});
}

const Type* Generator::tupleOf(const Type* first, const Type* second) {
  return intern({Kind::Tuple, "(" + listed({first, second}) + ")", {first, second}});
}

const Type* Generator::vectorOf(const Type* lane, unsigned count) {
  std::string name = lane == int_ ? "i64" : lane->name == "float" ? "f64" : lane->name;
  return intern({Kind::Vector, name + "x" + std::to_string(count), {lane}, count});
}

const Type* Generator::functionOf(Types parameters, const Type* result) {
  std::string name = "fn(" + listed(parameters) + ") -> " + result->name;
  parameters.push_back(result);
  return intern({Kind::Function, name, parameters});
}

/// A struct, or an enum that may hold itself in any variant but the first.
const Type* Generator::newRecord() {
  std::string name = freshName("T");
  Type& record = types_[name] = {chance(50) ? Kind::Struct : Kind::Enum, name};
  for (size_t count = 2 + below(2); count > 0; --count) {
    if (record.is(Kind::Struct)) {
      record.parts.push_back(anyType());
      continue;
    }
    Types payload(below(3));
    for (const Type*& part : payload)
      part = record.variants.empty() || chance(50)
                 ? anyType()
                 : oneOf<const Type*>({&record, &record, arrayOf(&record), optionalOf(&record)});
    record.variants.push_back({freshName("V"), payload});
  }
  if (Machine empty; record.is(Kind::Struct) && record.parts.back()->is(Kind::Integer, Kind::Text))
    record.lastDefault = std::make_shared<Value>(literal(record.parts.back()).run(empty));
  declarations_ += droppableText(++marks_, declarationOf(record));
  return &record;
}

/// An instance of an enum that is both generic and recursive.
const Type* Generator::chainOf(const Type* item) {
  if (!declarations_.contains("enum Chain"))
    declarations_ += droppableText(++marks_, "enum Chain[T] { End, Last(T), Link(T, Chain[T]) }");
  std::string name = "Chain[" + item->name + "]";
  Type& chain = types_[name] = {Kind::Enum, name};
  chain.variants = {{"End"}, {"Last", {item}}, {"Link", {item, &chain}}};
  return &chain;
}

const Type* Generator::newType() {
  const Type* first = anyType();
  const Type* second = anyType();
  auto length = static_cast<unsigned>(2 + below(3));
  switch (below(15)) {
  case 0:
  case 1: return anyNumber();
  case 2: return chance(50) ? char_ : vectorOf(anyNumber(), oneOf({2U, 4U, 8U}));
  case 3:
  case 4:
  case 5: return arrayOf(first);
  case 6:
    return intern({Kind::FixedArray,
                   "[" + first->name + "; " + std::to_string(length) + "]",
                   {first},
                   length});
  case 7:
    first = first->holds(Kind::Float) || first->holds(Kind::Function) ? str_ : first;
    return intern({Kind::Map, "[" + first->name + ": " + second->name + "]", {first, second}});
  case 8:
    if (chance(60))
      return tupleOf(first, second);
    if (!declarations_.contains("struct Pair"))
      declarations_ += droppableText(++marks_, "struct Pair[A, B] { f0: A, f1: B }");
    return intern({Kind::Struct, "Pair[" + listed({first, second}) + "]", {first, second}});
  case 9:
    return chance(70) ? optionalOf(first)
                      : intern({Kind::Result,
                                "Result[" + first->name + "]",
                                {first},
                                0,
                                false,
                                {{"Ok", {first}}, {"Err", {str_}}}});
  case 10: return functionOf({first}, second);
  case 11: return chainOf(first);
  default: return newRecord();
  }
}

const Type* Generator::anyInteger() {
  return chance(40) ? int_ : integer(8U << below(4), chance(50));
}

const Type* Generator::anyNumber() {
  if (chance(75))
    return anyInteger();
  return intern(chance(60) ? Type{Kind::Float, "float", {}, 64} : Type{Kind::Float, "f32", {}, 32});
}

const Type* Generator::anyType() {
  return chance(15) ? anyNumber() : favourites_[below(favourites_.size())];
}

const Type* Generator::anyType(Filter filter) {
  for (int tries = 0; tries < 20; ++tries)
    if (const Type* type = anyType(); filter(*type))
      return type;
  return nullptr;
}

} // namespace sheer::differential
