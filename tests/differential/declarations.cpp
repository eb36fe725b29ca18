// Uses of constants, of C functions, and of the generic functions of an imported module.

#include "tests/differential/generator.h"

#include <cmath>

namespace sheer::differential {

const char* const importedModule = R"(pub fn pick[T](first: bool, a: T, b: T) -> T {
    if first { return a; }
    return b;
}

pub fn trade[T](place: &T, value: T) -> T {
    let old = place;
    place = value;
    return old;
}

pub struct Pair[A, B] { left: A, right: B }

impl[A, B] Pair[A, B] {
    fn flipped(self) -> Pair[B, A] { return Pair(self.right, self.left); }
}
)";

Generator::Attempt Generator::importedCall(const Type* type) {
  if (chance(40))
    return apply("generic.pick($*)", {expression(bool_), expression(type), expression(type)},
                 [](Given& given) { return given[given[0].number ? 1 : 2]; });
  if (chance(50))
    return apply("generic.Pair($*).flipped().left", {expression(anyType()), expression(type)},
                 [](Given& given) { return given[1]; });
  std::optional<Place> place =
      anyPlace([&](const Type& found) { return &found == type; }, /*isChanged=*/true);
  if (!place)
    return std::nullopt;
  return apply("generic.trade(&$0, $1)", {place->lend(), expression(type)},
               [](Given& given) { return std::exchange(given[0], given[1]); });
}

Code Generator::constantExpression(const Type* type, unsigned levels) {
  if (levels == 0) {
    Code value = literal(type);
    return {type->name + "(" + value.text + ")", value.run, /*isConstant=*/true};
  }
  if (chance(35)) {
    const Type* from = anyNumber();
    return conversion(from, type, constantExpression(from, levels - 1));
  }
  std::string op = operatorFor(type);
  Code left = constantExpression(type, levels - 1);
  return binary(type, op, left, constantExpression(type, below(levels)));
}

Code Generator::namedConstant(const Type* type) {
  Code value = constantExpression(type, 1 + below(3));
  std::string name = freshName("C");
  declarations_ += droppableText(++marks_, "const " + name + " = " + value.text + ";");
  return {name, value.run, /*isConstant=*/true};
}

Generator::Attempt Generator::cCall(const Type* type) {
  auto declared = [&](const std::string& name, const std::string& signature) {
    if (cFunctions_.insert(name).second)
      declarations_ += droppableText(++marks_, "extern fn " + name + signature + ";");
    return name + "($*)";
  };
  if (type == integer(64, false))
    return apply(declared("strlen", "(text: str) -> u64"), {expression(str_)},
                 [](Given& given) { return Value::of(Wide{given[0].text.size()}); });
  if (type == int_)
    return apply(declared("atol", "(text: str) -> int"),
                 {apply("str($0)", {expression(int_)}, [](Given& given) { return given[0]; })},
                 [](Given& given) { return given[0]; });
  if (type->is(Kind::Float))
    return apply(
        declared(type->size == 32 ? "ceilf" : "ceil", "(x: " + type->name + ") -> " + type->name),
        {expected(type)}, [](Given& given) { return Value{.real = std::ceil(given[0].real)}; });
  return std::nullopt;
}

} // namespace sheer::differential
