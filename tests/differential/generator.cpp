#include "tests/differential/generator.h"

namespace sheer::differential {
namespace {

constexpr const char* preamble = "let zero = args().len();\n";

} // namespace

Generator::Generator(uint64_t seed) : random_(seed), favourites_{int_, str_, bool_} {
  for (size_t count = 3 + below(4); count > 0; --count)
    if (const Type* type = favourites_.emplace_back(newType()); type->is(Kind::Vector))
      favourites_.push_back(arrayOf(type->lane()));
  for (size_t count = below(3); count > 0; --count)
    addGlobal();
  hasMain_ = chance(50);
  context_.isTopLevel = !hasMain_;
  for (int count = 0; count < 3; ++count)
    addStatement(/*mustTrap=*/false, [&] {
      const Type* type = anyType();
      return bind(type, /*isMutable=*/true, expected(type));
    });
  for (size_t count = 3 + below(5); count > 0; --count)
    addStatement(/*mustTrap=*/false, [&] { return statement(); });
  addStatement(/*mustTrap=*/false, [&] { return printSomeVariables(); });
  if (chance(40))
    addTrap();
}

/// The kind of statement is chosen once for all tries, or those that seldom trap would lose out.
void Generator::addTrap() {
  bool converts = chance(20);
  addStatement(/*mustTrap=*/true, [&] {
    if (!converts)
      return chance(45) ? kernel() : statement();
    const Type* type = anyInteger();
    return bind(type, /*isMutable=*/false, anyConversion(type));
  });
}

void Generator::addGlobal() {
  const Type* type = anyType([](const Type& type) { return !type.holds(Kind::Function); });
  if (!type)
    return;
  // At this depth, there are only literals and variables.
  llvm::SaveAndRestore depth(depth_, 100U);
  Code value = literal(type);
  std::string name = declare(type, /*isMutable=*/true, "g").name;
  globals_.push_back(
      sequence({apply("var " + name + ": " + type->name + " = $0;", {value},
                      [name](Given& given) { return given.machine.globals[name] = given[0]; })}));
  globals_.back().run(machine_);
}

void Generator::addStatement(bool mustTrap, llvm::function_ref<Code()> make) {
  for (int tries = 0; tries < 12; ++tries) {
    Context context = context_;
    size_t functionCount = functions_.size();
    Machine machine = machine_;
    Code code = sequence({make()});
    bool isKept = !mustTrap;
    try {
      code.run(machine);
    } catch (const Trap&) {
      isKept = mustTrap;
    } catch (const Unusable&) {
      isKept = false;
    }
    if (isKept) {
      statements_.push_back(std::move(code));
      machine_ = std::move(machine);
      return;
    }
    context_ = std::move(context);
    functions_.resize(functionCount);
  }
}

std::optional<Case> Generator::program(const Marks& dropped) const {
  std::string text = "import generic;\n" + declarations_ + preamble;
  for (const Code& global : globals_)
    text += global.text;
  // Callees come first, or the REPL would join inputs, which shifts the positions of traps.
  std::map<Mark, std::string> inOrder;
  for (const Function& function : functions_)
    inOrder[function.mark] = function.declaration;
  for (const std::string& declaration : llvm::make_second_range(inOrder))
    text += declaration;
  text += hasMain_ ? "fn main() {\n" : "";
  Machine machine{.dropped = dropped};
  std::optional<Trap> trap;
  try {
    for (const Code& global : globals_)
      global.run(machine);
    // The REPL would go on after a trap, so the text ends there.
    for (const Code& statement : statements_) {
      text += statement.text;
      statement.run(machine);
    }
  } catch (const Trap& thrown) {
    trap = thrown;
  } catch (const Unusable&) {
    return std::nullopt;
  }
  Rendered rendered = render(text + (hasMain_ ? "}\n" : ""), dropped);
  return Case{rendered, machine.output, trap ? rendered.positions[trap->site] : "",
              trap ? trap->reason : ""};
}

Code Generator::choose(std::initializer_list<Choice> choices) {
  std::vector<const Choice*> tickets;
  for (const Choice& choice : choices)
    tickets.insert(tickets.end(), choice.weight, &choice);
  while (true)
    if (Attempt code = tickets[below(tickets.size())]->make())
      return *code;
}

Code Generator::apply(const std::string& pattern, Codes operands, Meaning meaning) {
  return operation(pattern, ++marks_, std::move(operands), std::move(meaning));
}

std::string Generator::freshName(const char* prefix) {
  return prefix + std::to_string(++marks_);
}

Generator::Variable Generator::declare(const Type* type, bool isMutable, const char* prefix) {
  return context_.variables.emplace_back(freshName(prefix), type, isMutable);
}

} // namespace sheer::differential
