// Values that are written out. They come from small pools, so that keys and patterns often match.

#include "tests/differential/generator.h"

#include <cmath>

namespace sheer::differential {
namespace {

Meaning construct(Wide variant = 0) {
  return [variant](Given& given) { return Value::of(given.values, variant); };
}

Value mapOf(const Type& type, const Values& keysAndValues) {
  Value map;
  for (size_t index = 0; index < keysAndValues.size(); index += 2) {
    auto entry = findEntry(type, map.parts, keysAndValues[index]);
    Value pair = Value::of({keysAndValues[index], keysAndValues[index + 1]});
    (entry == map.parts.end() ? map.parts.emplace_back() : *entry) = pair;
  }
  return map;
}

} // namespace

Code Generator::number(const Type* type, Wide value) {
  return constant(type->name + "(" + decimal(value) + ")",
                  convert(*int_, *type, Value::of(value), /*isChecked=*/true));
}

Code Generator::opaque(Wide value) {
  return {"(zero + " + decimal(value) + ")", [value](Machine&) { return Value::of(value); }};
}

Code Generator::integerLiteral(const Type* type) {
  Wide small = below(4);
  Wide power = Wide{1} << below(type->size - 1);
  Wide value = chance(70) ? small + (chance(25) ? below(60) : 0)
                          : oneOf<Wide>({type->highest() - small, type->lowest() + small,
                                         type->highest() / 2 + small, power, power - 1,
                                         type->isSigned ? -1 - small : power + 1});
  if (type->isSigned && value > 0 && chance(20))
    value = -value;
  return constant(decimal(value), Value::of(value));
}

Code Generator::floatLiteral(const Type* type) {
  double real = oneOf({0.0, 1.0, 0.1, 2.5, 3.0, 1e-7, 127.5, 255.9, 65536.0, 1e10, 0x1p63, 1e30});
  real = chance(25) ? -real : real;
  if (chance(8))
    return chance(50) ? constant(type->name + ".NAN", {.real = NAN})
                      : constant(type->name + ".INF", {.real = HUGE_VAL});
  Value value = convert(*type, *type, {.real = real}, /*isChecked=*/true);
  return constant(shown(*type, value), value);
}

Code Generator::variantLiteral(const Type* type) {
  size_t index = isDeep() && type->is(Kind::Enum) ? 0 : below(type->variants.size());
  index = !type->is(Kind::Enum) && chance(50) ? type->successVariant() : index;
  const auto& [name, payload] = type->variants[index];
  Codes parts;
  for (const Type* part : payload)
    parts.push_back(expected(part));
  return apply((type->is(Kind::Optional) ? "" : ".") + name + (parts.empty() ? "" : "($*)"), parts,
               construct(index));
}

Code Generator::collectionLiteral(const Type* type) {
  size_t count = type->size > 0 ? type->size : chance(8) ? 0 : 2 + below(2);
  if (type->is(Kind::Array) && chance(15))
    return apply("@[$0; $1]", {expected(type->parts[0]), opaque(oneOf<size_t>({count, 9}))},
                 [](Given& given) { return Value::of(Values(given[1].number, given[0])); });
  Codes parts;
  std::string entries;
  for (size_t index = 0; index < count; ++index)
    for (const Type* part : type->parts) {
      entries += (parts.empty()           ? "$"
                  : parts.size() % 2 == 1 ? ": $"
                                          : ", $") +
                 std::to_string(parts.size());
      parts.push_back(expected(part));
    }
  if (!type->is(Kind::Map))
    return apply(type->is(Kind::Vector) ? type->name + "($*)" : "[$*]", parts, construct());
  return apply("[" + (count == 0 ? ":" : entries) + "]", parts,
               [type](Given& given) { return mapOf(*type, given.values); });
}

Code Generator::recordLiteral(const Type* type) {
  Codes fields;
  for (const Type* field : type->parts)
    fields.push_back(expected(field));
  std::string name = type->name.substr(0, type->name.find_first_of("[("));
  if (type->lastDefault && chance(40))
    return apply(name + "($*)", {fields.begin(), fields.end() - 1}, [type](Given& given) {
      Value record = Value::of(given.values);
      record.parts.push_back(*type->lastDefault);
      return record;
    });
  if (type->is(Kind::Tuple) || chance(70))
    return apply(name + "($*)", fields, construct());
  // Labels put the last field first, so it is evaluated first.
  std::ranges::reverse(fields);
  for (auto [index, field] : llvm::enumerate(llvm::reverse(fields)))
    field.text.insert(0, "f" + std::to_string(index) + ": ");
  return apply(name + "($*)", fields, [](Given& given) {
    return Value::of(Values(given.values.rbegin(), given.values.rend()));
  });
}

Code Generator::literal(const Type* type) {
  llvm::SaveAndRestore depth(depth_, depth_ + 1);
  auto simple = [&](const Value& value) { return constant(shown(*type, value, true), value); };
  switch (type->kind) {
  case Kind::Integer: return integerLiteral(type);
  case Kind::Float: return floatLiteral(type);
  case Kind::Bool: return simple(Value::of(below(2)));
  case Kind::Char: return simple(Value::of(oneOf({U'a', U'b', U'7', U'é', U'€'})));
  case Kind::Text:
    return simple(Value::of(oneOf({"", "a", "b", "ab", "né", "a b\\c", "one two, and three"})));
  case Kind::Function: return functionValue(type);
  case Kind::Enum:
  case Kind::Optional:
  case Kind::Result: return variantLiteral(type);
  case Kind::Tuple:
  case Kind::Struct: return recordLiteral(type);
  default: return collectionLiteral(type);
  }
}

/// Passes `code` through something that states its type.
Code Generator::typed(const Type* type, const Code& code) {
  if (type->is(Kind::Bool, Kind::Char, Kind::Text, Kind::Vector, Kind::Function))
    return code;
  if (type->isNumber() && chance(50))
    return {type->name + "(" + code.text + ")", code.run, code.isConstant};
  auto [typer, isNew] = typers_.try_emplace(type->name, freshName("same"));
  if (isNew) {
    std::string alias = freshName("A");
    declarations_ += droppableText(++marks_, "type " + alias + " = " + type->name + ";");
    declarations_ += droppableText(++marks_, "fn " + typer->second + "(x: " + alias + ") -> " +
                                                 type->name + " { return x; }");
  }
  Code passed{typer->second + "(" + code.text + ")", code.run};
  if (type->is(Kind::Integer) && chance(70))
    passed.text = "(" + passed.text + " ^ zero as " + type->name + ")";
  return passed;
}

} // namespace sheer::differential
