// Operators and conversions, on scalars and on vectors.

#include "tests/differential/generator.h"

namespace sheer::differential {

/// An operation that the compiler evaluates if its operands are constants.
Code Generator::fold(const Type* type, const std::string& pattern, Codes operands,
                     Meaning meaning) {
  bool isConstant = llvm::all_of(operands, [](const Code& code) { return code.isConstant; });
  Code code = apply(pattern, std::move(operands), std::move(meaning));
  code.isConstant = isConstant;
  try {
    Machine empty;
    if (isConstant)
      code.run(empty);
  } catch (const Trap&) {
    return number(type, 1);
  }
  return code;
}

std::string Generator::operatorFor(const Type* type) {
  if (type->lane()->is(Kind::Float))
    return oneOf({"+", "-", "*", "/", "%"});
  if (!type->lane()->is(Kind::Integer))
    return "+";
  // Which of two lanes with different faults is reported is left open, so vectors do not divide.
  if (type->is(Kind::Vector) || chance(70))
    return oneOf({"+", "+", "-", "*", "+%", "-%", "*%", "&", "|", "^"});
  return oneOf({"/", "%", "<<", ">>"});
}

Code Generator::rightOperand(const Type* type, const std::string& op) {
  if (op == "<<" || op == ">>")
    return chance(30) ? expression(anyInteger()) : opaque(below(type->size + 1));
  return type->isNumber() && chance(30) ? literal(type) : expression(type);
}

Code Generator::binary(const Type* type, const std::string& op, Code left, Code right) {
  return fold(type, "($0 @" + op + " $1)", {std::move(left), std::move(right)},
              [=](Given& given) { return calculate(*type, op, given[0], given[1]); });
}

Code Generator::arithmetic(const Type* type) {
  std::string op = operatorFor(type);
  Code left = expression(type);
  return binary(type, op, left, rightOperand(type, op));
}

Code Generator::unary(const Type* type) {
  Code operand = expression(type);
  if (type->is(Kind::Float))
    return fold(type, "(-$0)", {operand},
                [](Given& given) { return Value{.real = -given[0].real}; });
  if (type->isSigned && chance(50))
    return fold(type, "(@-$0)", {operand},
                [=](Given& given) { return calculate(*type, "-", {}, given[0]); });
  return fold(type, "(~$0)", {operand}, [=](Given& given) {
    return convert(*type, *type, Value::of(~given[0].number), /*isChecked=*/false);
  });
}

Code Generator::anyConversion(const Type* type) {
  const Type* from = !type->is(Kind::Integer) || chance(50) ? anyNumber()
                     : chance(25) ? oneOf({bool_, char_})
                                  // At the same width, only the sign can be wrong.
                                  : integer(type->size, !type->isSigned);
  return conversion(from, type, expression(from));
}

Code Generator::conversion(const Type* from, const Type* type, Code value) {
  bool isChecked = !from->isNumber() || chance(50);
  return fold(type, isChecked ? "@" + type->name + "($0)" : "($0 as " + type->name + ")",
              {std::move(value)},
              [=](Given& given) { return convert(*from, *type, given[0], isChecked); });
}

Code Generator::comparison(const Type* type) {
  type = type->hasEquality() ? type : int_;
  std::string op = type->hasOrder() || type->isNumber() ? oneOf({"==", "!=", "<", "<=", ">", ">="})
                                                        : oneOf({"==", "!="});
  Code left = expression(type);
  return binary(type, op, left, rightOperand(type, op));
}

Code Generator::logic() {
  Code left = expression(bool_);
  if (chance(20))
    return fold(bool_, "(!$0)", {left},
                [](Given& given) { return Value::of(1 - given[0].number); });
  Code right = expression(bool_);
  bool isOr = chance(50);
  return {"(" + left.text + (isOr ? " || " : " && ") + right.text + ")",
          [=](Machine& machine) {
            return left.run(machine).number == isOr ? Value::of(isOr) : right.run(machine);
          },
          left.isConstant && right.isConstant};
}

Code Generator::vectorOperation(const Type* type) {
  if (chance(60))
    return arithmetic(type);
  if (chance(30))
    return apply(type->name + ".splat($0)", {expected(type->lane())},
                 [=](Given& given) { return Value::of(Values(type->size, given[0])); });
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

} // namespace sheer::differential
