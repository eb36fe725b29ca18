// Chooses a statement.

#include "tests/differential/generator.h"

namespace sheer::differential {

Code Generator::statement() {
  llvm::SaveAndRestore depth(depth_, depth_ + 1);
  unsigned nests = depth_ > 3 ? 0 : 1;
  const Type* type = anyType();

  auto printValue = [&](const Type* printed, Code value) {
    return apply("println($0);", {std::move(value)}, [=](Given& given) {
      given.machine.output += shown(*printed, given[0]) + "\n";
      return Value();
    });
  };
  // Deep in an expression, a wrong sign is often lost on its way out.
  auto printSigned = [&] {
    const Type* number = integer(8U << below(4), /*isSigned=*/true);
    Code left = typed(number, integerLiteral(number));
    std::string op = oneOf({">>", ">>", "/", "%"});
    return printValue(number, binary(number, op, left, rightOperand(number, op)));
  };
  auto callAlone = [&]() -> Attempt {
    Attempt code = anyCall(type);
    return code ? Attempt({"_ = " + code->text + ";", code->run}) : std::nullopt;
  };
  return choose({{10, [&] { return declaration(type); }},
                 {1, [&] { return letTuple(); }},
                 {nests * 2, [&] { return letElse(); }},
                 {12, [&] { return assignment(); }},
                 {5, [&] { return mutation(); }},
                 {2, [&] { return exchange(); }},
                 {4, [&] { return earlyExit(); }},
                 {2, [&] { return appendToText(); }},
                 {2, [&] { return storeOfLanes(); }},
                 {3, [&] { return printSomeVariables(); }},
                 {5, [&] { return printValue(type, expression(type)); }},
                 {3, printSigned},
                 {nests * 3, callAlone},
                 {nests * 4, [&] { return branch(); }},
                 {nests * 3, [&] { return match(nullptr); }},
                 {nests * 2, [&] { return ifLet(); }},
                 {nests * 3, [&] { return anyRange(); }},
                 {nests * 1, [&] { return copyInEachTurn(); }},
                 {nests * 4, [&] { return forEach(); }},
                 {nests * 1, [&] { return forCharacters(); }},
                 {nests * 2, [&] { return whileLoop(); }},
                 {nests * 2, [&] { return whileLet(); }},
                 {depth_ == 1 ? 5U : 0, [&] { return kernel(); }}});
}

Code Generator::block(size_t most) {
  Scope scope(context_);
  Codes statements;
  for (size_t count = 1 + below(most); count > 0; --count)
    statements.push_back(statement());
  return sequence(statements);
}

/// Lines that shrinking can drop one by one.
Code Generator::sequence(Codes statements) {
  std::string text;
  Mark first = marks_ + 1;
  for (const Code& statement : statements)
    text += droppableText(++marks_, statement.text);
  return {text, [first, shared = std::make_shared<Codes>(std::move(statements))](Machine& machine) {
            for (auto [index, statement] : llvm::enumerate(*shared))
              if (!machine.dropped.contains(first + index))
                statement.run(machine);
            return Value();
          }};
}

Code Generator::print(llvm::ArrayRef<Variable> variables) {
  Codes values;
  for (const Variable& variable : variables)
    values.push_back(variable.place().read());
  return apply("println($*);", values, [variables = variables.vec()](Given& given) {
    for (auto [index, variable] : llvm::enumerate(variables))
      given.machine.output += (index > 0 ? " " : "") + shown(*variable.type, given[index]);
    given.machine.output += "\n";
    return Value();
  });
}

/// Not all of them, or no earlier use would be the last one, which moves.
Code Generator::printSomeVariables() {
  std::vector<Variable> some;
  for (const Variable& variable : context_.variables)
    if (!(variable.isGlobal() && context_.isIsolated) && chance(depth_ == 0 ? 75 : 35))
      some.push_back(variable);
  return print(some);
}

Code Generator::ifStatement(Code condition, Code then, Attempt otherwise) {
  std::string text =
      "if $0 {\n" + then.text + (otherwise ? "} else {\n" + otherwise->text : "") + "}";
  return apply(text, {std::move(condition)},
               [then = std::move(then), otherwise = std::move(otherwise)](Given& given) {
                 return given[0].number ? then.run(given.machine)
                        : otherwise     ? otherwise->run(given.machine)
                                        : Value();
               });
}

Code Generator::branch() {
  Code condition = expression(bool_);
  Code then = block(2);
  if (chance(80))
    return ifStatement(condition, then, chance(50) ? Attempt(block(2)) : std::nullopt);
  Code next = branch();
  Code chain = ifStatement(condition, then, next);
  chain.text = ifStatement(condition, then).text + " else " + next.text;
  return chain;
}

/// `break`, `continue` or `return`, without its `;`.
Generator::Attempt Generator::jump() {
  if (context_.result && (context_.loops.empty() || chance(30)))
    return apply("return $0", {expected(context_.result)},
                 [](Given& given) -> Value { throw Return{given[0]}; });
  if (context_.loops.empty())
    return std::nullopt;
  Jump jump{context_.loops[below(context_.loops.size())], chance(50)};
  std::string label = jump.loop == context_.loops.back() && chance(70) ? "" : " " + jump.loop;
  return Code{(jump.isBreak ? "break" : "continue") + label,
              [jump](Machine&) -> Value { throw Jump(jump); }};
}

/// A statement that control does not come out of.
Code Generator::leave() {
  if (Attempt code = jump())
    return {code->text + ";", code->run};
  return apply("@panic(\"left\");", {}, [](Given&) -> Value { throw Fault{"left"}; });
}

Generator::Attempt Generator::earlyExit() {
  if (context_.result || !context_.loops.empty())
    return ifStatement(expression(bool_), sequence({leave()}));
  if (chance(75))
    return std::nullopt;
  return apply("@assert($*);", {expression(bool_)},
               [](Given& given) { return given[0].number ? Value() : throw Fault{"assert"}; });
}

} // namespace sheer::differential
