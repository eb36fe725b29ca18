// Operators and conversions.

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

} // namespace sheer::differential
