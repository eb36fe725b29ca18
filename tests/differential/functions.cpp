// Functions, methods and lambdas, and calls of them.

#include "tests/differential/generator.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::differential {
namespace {

constexpr size_t mostFunctions = 5;

/// Runs `body` with `frame`, and gives the last values of the parameters back in `arguments`.
Value invoke(Machine& machine, const Code& body, Frame frame, llvm::ArrayRef<std::string> names,
             Values& arguments) {
  for (auto [name, argument] : llvm::zip_equal(names, arguments))
    frame[name] = argument;
  llvm::SaveAndRestore caller(machine.frame, std::move(frame));
  machine.spend(50);
  try {
    body.run(machine);
  } catch (const Return& returned) {
    for (auto [name, argument] : llvm::zip_equal(names, arguments))
      argument = machine.frame[name];
    return returned.value;
  }
  throw Unusable();
}

Value closure(const Code& body, const Frame& copies, const std::string& parameter) {
  return {.function = std::make_shared<std::function<Value(Machine&, Values&)>>(
              [=](Machine& later, Values& arguments) {
                return invoke(later, body, copies, parameter, arguments);
              })};
}

} // namespace

Code Generator::functionBody(const Type* result) {
  context_.result = result;
  context_.loops.clear();
  Codes lines;
  for (size_t count = isDeep() ? 0 : below(4); count > 0; --count)
    lines.push_back(statement());
  // A recursive function often ends as `fib` does, or in a tail call.
  Attempt first = context_.recursive && context_.recursive->result == result
                      ? call(*context_.recursive)
                      : std::nullopt;
  Attempt second =
      first && result->isNumber() && chance(60) ? call(*context_.recursive) : std::nullopt;
  Code value = first && second ? binary(result, operatorFor(result), *first, *second)
               : first         ? *first
                               : expected(result);
  lines.push_back(
      apply("return $0;", {value}, [](Given& given) -> Value { throw Return{given[0]}; }));
  return sequence(lines);
}

/// If `only` is given, that is the type of its one plain parameter.
const Generator::Function& Generator::newFunction(const Type* result, const Type* only) {
  Function& function = functions_.emplace_back(Function{freshName("f_"),
                                                        {},
                                                        result,
                                                        context_.isIsolated || chance(50),
                                                        /*isRecursive=*/!only && chance(30)});
  Scope scope(context_);
  llvm::SaveAndRestore depth(depth_, std::max(depth_, 3U) - 1);
  std::erase_if(context_.variables, std::not_fn(&Variable::isGlobal));
  context_ = {.variables = context_.variables, .isIsolated = function.isIsolated};
  for (size_t count = only ? 0 : below(4); count > 0; --count)
    function.parameters.push_back(declare(chance(30) ? result : anyType(), chance(30), "p"));
  if (function.parameters.size() == 1 && function.parameters[0].type->name.starts_with('T'))
    function.parameters[0].name = context_.variables.back().name = "self";
  function.isGeneric = !function.parameters.empty() && !function.isMethod() && chance(30);
  if (only)
    function.parameters.push_back(declare(only, false, "p"));
  Code base = sequence({});
  if (function.isRecursive) {
    function.parameters.push_back(declare(int_, false, "depth"));
    Code isDone = binary(int_, "<=", function.parameters.back().place().read(), number(int_, 0));
    llvm::SaveAndRestore shallow(depth_, 4U);
    Scope inner(context_);
    base = sequence({ifStatement(isDone, functionBody(result))});
  }
  context_.recursive = function.isRecursive ? &function : nullptr;
  Code rest = functionBody(result);
  function.body = {base.text + rest.text, [=](Machine& machine) {
                     base.run(machine);
                     return rest.run(machine);
                   }};
  std::vector<std::string> parameters;
  for (const auto& [name, type, isLent, hidden] : function.parameters)
    parameters.push_back(name == "self"
                             ? (isLent ? "&self" : "self")
                             : name + (isLent ? ": &" : ": ") +
                                   (function.isGeneric && parameters.empty() ? "G" : type->name));
  std::string text = "fn " + function.name + (function.isGeneric ? "[G](" : "(") +
                     llvm::join(parameters, ", ") + ") -> " + result->name + " {\n" +
                     function.body.text + "}";
  if (function.isMethod())
    text = "impl " + function.parameters[0].type->name + " {\n" + text + "\n}";
  function.mark = ++marks_;
  function.declaration = droppableText(function.mark, text);
  return function;
}

Generator::Attempt Generator::call(const Function& function) {
  if (context_.isIsolated && !function.isIsolated)
    return std::nullopt;
  Codes arguments;
  std::vector<std::string> names;
  std::vector<std::string> holes;
  std::set<std::string> lent;
  for (const auto& [name, type, isLent, hidden] : function.parameters) {
    names.push_back(name);
    holes.push_back((isLent && name != "self" ? "&$" : "$") + std::to_string(arguments.size()));
    if (name.starts_with("depth")) {
      Code own = Variable{name, int_}.place().read();
      arguments.push_back(&function == context_.recursive
                              ? binary(int_, "-", own, number(int_, 1 + below(2)))
                              : opaque(below(7)));
    } else if (!isLent) {
      bool isTypeKnown = name != "self" && !(function.isGeneric && arguments.empty());
      arguments.push_back(!isTypeKnown ? expression(type) : expected(type));
    } else {
      std::optional<Place> place =
          anyPlace([&](const Type& found) { return &found == type; }, /*isChanged=*/true);
      if (!place || !lent.insert(place->variable).second ||
          (Variable{place->variable}.isGlobal() && !function.isIsolated))
        return std::nullopt;
      arguments.push_back(place->lend());
    }
  }
  std::string receiver = function.isMethod() ? "$0." : "";
  std::string list = llvm::join(llvm::drop_begin(holes, function.isMethod() ? 1 : 0), ", ");
  return apply(receiver + function.name + "(" + list + ")", arguments,
               [&function, names](Given& given) {
                 return invoke(given.machine, function.body, {}, names, given.values);
               });
}

Generator::Attempt Generator::anyCall(const Type* result) {
  std::vector<const Function*> known;
  for (const Function& function : functions_)
    if (function.result == result && (function.body.run || &function == context_.recursive))
      known.push_back(&function);
  if (!known.empty() && chance(70))
    return call(*known[below(known.size())]);
  size_t count = functions_.size();
  Attempt code = count < mostFunctions ? call(newFunction(result)) : std::nullopt;
  if (!code)
    functions_.resize(count);
  return code;
}

/// All that follows the parameters: a result type and a block, or one expression.
Code Generator::lambdaBody(const Type* result) {
  if (chance(60)) {
    Code body = functionBody(result);
    return {"-> " + result->name + " {\n" + body.text + "}", body.run};
  }
  context_.result = nullptr;
  context_.loops.clear();
  return apply("$0", {expression(result)}, [](Given& given) -> Value { throw Return{given[0]}; });
}

Code Generator::lambda(const Type* type) {
  Scope scope(context_);
  bool copiesGlobals = context_.isTopLevel;
  for (Variable& variable : context_.variables)
    variable.isMutable &= variable.isGlobal() && !copiesGlobals;
  context_.recursive = nullptr;
  std::string name = declare(type->parts[0], false, "p").name;
  Code body = lambdaBody(type->parts[1]);
  return {"(|" + name + ": " + type->parts[0]->name + "| " + body.text + ")",
          [=](Machine& machine) {
            Frame copies = machine.frame;
            if (copiesGlobals)
              copies.insert(machine.globals.begin(), machine.globals.end());
            machine.spend(10 * copies.size());
            return closure(body, copies, name);
          }};
}

Code Generator::functionValue(const Type* type) {
  if (isDeep() || functions_.size() >= mostFunctions || chance(75))
    return lambda(type);
  const Function& function = newFunction(type->parts[1], type->parts[0]);
  return {function.name, [&function](Machine&) {
            return closure(function.body, {}, function.parameters[0].name);
          }};
}

Generator::Attempt Generator::callOfValue(const Type* result) {
  const Type* type = anyType(
      [&](const Type& found) { return found.is(Kind::Function) && found.parts[1] == result; });
  if (!type || context_.isIsolated)
    return std::nullopt;
  return apply("($0)($1)", {expression(type), expected(type->parts[0])}, [](Given& given) {
    Values arguments{given[1]};
    return (*given[0].function)(given.machine, arguments);
  });
}

} // namespace sheer::differential
