// What only vectors can do.

#include "tests/differential/generator.h"

namespace sheer::differential {
namespace {

/// The elements of `array` that a vector of `type` covers.
llvm::MutableArrayRef<Value> lanesAt(const Type& type, Value& array, const Value& start) {
  if (start.number + type.size > array.parts.size())
    throw Fault{"out of range"};
  return llvm::MutableArrayRef(array.parts).slice(start.number, type.size);
}

} // namespace

Code Generator::vectorOperation(const Type* type) {
  if (chance(60))
    return arithmetic(type);
  if (chance(30))
    return apply(type->name + ".splat($0)", {expected(type->lane())},
                 [=](Given& given) { return Value::of(Values(type->size, given[0])); });
  if (chance(25))
    return apply(type->name + ".@load($*)", {expression(arrayOf(type->lane())), opaque(below(2))},
                 [=](Given& given) { return Value::of(lanesAt(*type, given[0], given[1]).vec()); });
  std::string op = oneOf({"==", "<", ">="});
  return apply("($0 " + op + " $1).select($2, $3)",
               {expression(type), expression(type), expression(type), expression(type)},
               [=](Given& given) {
                 Value mask = calculate(*type, op, given[0], given[1]);
                 for (size_t lane = 0; lane < type->size; ++lane)
                   if (mask.parts[lane].number)
                     given[3].parts[lane] = given[2].parts[lane];
                 return given[3];
               });
}

Generator::Attempt Generator::fromVector(const Type* type) {
  const Type* vector =
      anyType([&](const Type& found) { return found.is(Kind::Vector) && found.lane() == type; });
  if (!vector)
    return std::nullopt;
  if (chance(50))
    return apply(
        "($0)@[$1]", {expression(vector), opaque(below(vector->size + 1))},
        [=](Given& given) { return given[0].parts[checkedIndex(given[1], vector->size)]; });
  return apply("($0).@sum()", {expression(vector)}, [=](Given& given) {
    Value total = given[0].parts[0];
    for (const Value& lane : llvm::drop_begin(given[0].parts))
      total = calculate(*type, "+", total, lane);
    return total;
  });
}

/// Sets one lane, or stores all of them in an array.
Generator::Attempt Generator::storeOfLanes() {
  std::optional<Place> vector =
      anyPlace([](const Type& found) { return found.is(Kind::Vector); }, /*isChanged=*/true);
  if (!vector)
    return std::nullopt;
  const Type* type = vector->type;
  const Type* arrayType = arrayOf(type->lane());
  std::optional<Place> array =
      anyPlace([&](const Type& found) { return &found == arrayType; }, /*isChanged=*/true);
  if (!array)
    return assign(step(*vector, 0, anyIndex(type->size)), "", expected(type->lane()));
  return apply("($0).@store(&$1, $2);", {expression(type), array->lend(), opaque(below(2))},
               [=](Given& given) {
                 llvm::copy(given[0].parts, lanesAt(*type, given[1], given[2]).begin());
                 return Value();
               });
}

} // namespace sheer::differential
