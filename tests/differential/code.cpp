#include "tests/differential/code.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>

namespace sheer::differential {
namespace {

Value& findInMap(const Type& map, Values& entries, const Value& key, Place::Use use) {
  if (auto entry = findEntry(map, entries, key); entry != entries.end())
    return entry->parts[1];
  if (use == Place::Use::Read || (use == Place::Use::Change && !map.parts[1]->hasZero()))
    throw Fault{"is not in the map"};
  return entries.emplace_back(Value::of({key, zeroOf(*map.parts[1])})).parts[1];
}

Value& findPart(const Place::Step& step, Value& whole, const Value& operand, Place::Use use) {
  if (step.container->is(Kind::Map))
    return findInMap(*step.container, whole.parts, operand, use);
  if (step.container->is(Kind::Optional) && whole.parts.empty())
    throw Fault{"`!` found"};
  return whole.parts[step.operand ? checkedIndex(operand, whole.parts.size()) : step.field];
}

template <typename Action>
decltype(auto) at(Mark site, const Action& action) {
  try {
    return action();
  } catch (const Fault& fault) {
    throw Trap{site, fault.reason};
  }
}

std::string filled(std::string_view pattern, Mark site, const Codes& operands) {
  std::string text;
  for (size_t index = 0; index < pattern.size(); ++index) {
    if (pattern[index] != '$')
      text += pattern[index] == '@' ? siteText(site) : std::string(1, pattern[index]);
    else if (pattern[++index] != '*')
      text += operands[pattern[index] - '0'].text;
    else
      for (auto [position, operand] : llvm::enumerate(operands))
        text += (position > 0 ? ", " : "") + operand.text;
  }
  return text;
}

/// Nothing else can touch a lent place, so to copy it in and back again is as good as a reference.
Value perform(Machine& machine, Mark site, const Codes& operands, const Meaning& meaning) {
  Given given{machine};
  std::map<size_t, Values> paths;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    given.values.push_back(operand.lent ? Value() : operand.run(machine));
    if (operand.lent)
      paths[index] = operand.lent->evaluateOperands(machine);
  }
  for (const auto& [index, path] : paths)
    given[index] = operands[index].lent->find(machine, path);
  llvm::scope_exit copyBack([&] {
    for (const auto& [index, path] : paths)
      operands[index].lent->find(machine, path) = given[index];
  });
  Value result = at(site, [&] { return meaning(given); });
  machine.spend(result.weight() + (paths.empty() ? 0 : given[paths.begin()->first].weight()));
  return result;
}

} // namespace

Value& Machine::variable(const std::string& name) {
  for (Frame* home : {&frame, &globals})
    if (auto found = home->find(name); found != home->end())
      return found->second;
  throw Unusable();
}

void Machine::spend(size_t amount) {
  if (amount > fuel)
    throw Unusable();
  fuel -= amount;
}

size_t checkedIndex(const Value& index, size_t count) {
  if (Wide end = count; index.number < 0 || index.number >= end)
    throw Fault{decimal(index.number) + " is out of range"};
  return index.number;
}

Values Place::evaluateOperands(Machine& machine) const {
  Values operands;
  for (const Step& step : steps)
    operands.push_back(step.operand ? step.operand->run(machine) : Value());
  return operands;
}

Value& Place::find(Machine& machine, const Values& operands) const {
  Value* value = &machine.variable(variable);
  for (auto [index, step] : llvm::enumerate(steps)) {
    Use how = use == Use::Overwrite && index + 1 < steps.size() ? Use::Change : use;
    value = at(step.site, [&] { return &findPart(step, *value, operands[index], how); });
  }
  return *value;
}

Code Place::read() const {
  return {text, [place = *this](Machine& machine) {
            const Value& value = place.find(machine, place.evaluateOperands(machine));
            machine.spend(value.weight());
            return value;
          }};
}

Code Place::lend(Use how) const {
  Code code{.text = text, .lent = std::make_shared<Place>(*this)};
  code.lent->use = how;
  return code;
}

Code operation(std::string_view pattern, Mark site, Codes operands, Meaning meaning) {
  std::string text = filled(pattern, site, operands);
  // Code is copied often, and would copy all its operands each time.
  auto shared =
      std::make_shared<std::pair<Codes, Meaning>>(std::move(operands), std::move(meaning));
  return {std::move(text), [site, shared](Machine& machine) {
            return perform(machine, site, shared->first, shared->second);
          }};
}

Code constant(std::string text, Value value) {
  return {std::move(text), [value = std::move(value)](Machine&) { return value; },
          /*isConstant=*/true};
}

} // namespace sheer::differential
