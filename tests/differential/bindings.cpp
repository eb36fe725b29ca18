// The statements that give names to values: `let`, `var`, `if let` and `let ... else`.

#include "tests/differential/pattern.h"

namespace sheer::differential {

/// `rest` is the text after the name, with `$0` for the value.
Code Generator::bind(const Variable& variable, const std::string& rest, Code value) {
  return apply(
      (variable.isMutable ? "var " : "let ") + variable.spelling() + rest + ";", {std::move(value)},
      [name = variable.name](Given& given) { return given.machine.frame[name] = given[0]; });
}

Code Generator::bind(const Type* type, bool isMutable, Code value) {
  return bind(declare(type, isMutable), ": " + type->name + " = $0", std::move(value));
}

/// Declares a variable that now and then takes the name of an earlier one, and so hides it.
Generator::Variable Generator::declareOrHide(const Type* type, bool isMutable) {
  std::vector<Variable>& variables = context_.variables;
  auto hidden = variables.begin() + below(variables.size() + 1);
  if (chance(80) || hidden == variables.end() || !hidden->name.starts_with('v'))
    return declare(type, isMutable);
  return *hidden = {freshName("v"), type, isMutable, hidden->spelling()};
}

Code Generator::declaration(const Type* type) {
  if (type->hasZero() && chance(10))
    return bind(declareOrHide(type, /*isMutable=*/true), ": " + type->name,
                constant("", zeroOf(*type)));
  bool isInferred = chance(35);
  Code value = isInferred ? expression(type) : expected(type);
  return bind(declareOrHide(type, chance(65)), (isInferred ? "" : ": " + type->name) + " = $0",
              value);
}

Code Generator::letTuple() {
  const Type* type = anyType([](const Type& found) { return found.is(Kind::Tuple); });
  type = type ? type : tupleOf(anyType(), anyType());
  Code value = expression(type);
  Arm arm{variantPattern(type, 0, /*isLent=*/false, /*mayFail=*/false), std::nullopt, sequence({})};
  return apply("let " + arm.pattern.text + " = $0;", {value},
               [=](Given& given) { return arm.run(given.machine, given[0]).value_or(Value()); });
}

/// Runs `arm` on `matched`, or else `otherwise`.
Code Generator::either(const std::string& text, Code matched, const Arm& arm,
                       const Code& otherwise) {
  return apply(text + " else {\n" + otherwise.text + "}", {std::move(matched)}, [=](Given& given) {
    return arm.run(given.machine, given[0]) ? Value() : otherwise.run(given.machine);
  });
}

Code Generator::ifLet() {
  Scope scope(context_);
  const Type* type = optionalOf(int_);
  Code matched = subject(type, std::mem_fn(&Type::hasVariants), chance(40));
  Code otherwise = block(1);
  Arm arm{conditionPattern(type, matched.lent != nullptr), std::nullopt, block(2)};
  return either("if let " + arm.pattern.text + " = $0 {\n" + arm.body.text + "}", matched, arm,
                otherwise);
}

Code Generator::letElse() {
  const Type* type = optionalOf(anyType());
  Code matched = subject(type, std::mem_fn(&Type::hasVariants), /*mayLend=*/false);
  Code otherwise = sequence({leave()});
  Arm arm{conditionPattern(type, /*isLent=*/false), std::nullopt, sequence({})};
  Code code = either("let " + arm.pattern.text + " = $0", matched, arm, otherwise);
  return {code.text + ";", code.run};
}

} // namespace sheer::differential
