// Variables and their parts: finding, assigning and exchanging them.

#include "tests/differential/generator.h"

namespace sheer::differential {
namespace {

/// For each step, a position in `Type::parts`.
using Route = std::vector<size_t>;

/// Adds the routes to all parts of `type` that pass `filter`.
void addRoutes(const Type& type, llvm::function_ref<bool(const Type&)> filter, Route route,
               std::vector<Route>& routes) {
  if (filter(type))
    routes.push_back(route);
  if (route.size() == 3 || type.is(Kind::Function, Kind::Vector, Kind::Result))
    return;
  for (size_t part = type.is(Kind::Map) ? 1 : 0; part < type.parts.size(); ++part) {
    route.push_back(part);
    addRoutes(*type.parts[part], filter, route, routes);
    route.pop_back();
  }
}

} // namespace

std::optional<Place> Generator::anyPlace(Filter filter, bool isChanged, std::string_view except) {
  std::vector<std::pair<Variable, Route>> candidates;
  for (const Variable& variable : context_.variables) {
    std::vector<Route> routes;
    if (variable.name != except && (variable.isMutable || !isChanged) &&
        !(variable.isGlobal() && context_.isIsolated))
      addRoutes(*variable.type, filter, {}, routes);
    for (const Route& route : routes)
      // Globals get their values before anything is run, so theirs must not trap.
      if (route.empty() || depth_ < 8)
        candidates.emplace_back(variable, route);
  }
  if (candidates.empty())
    return std::nullopt;
  const auto& [variable, route] = candidates[below(candidates.size())];
  Place place = variable.place();
  for (size_t part : route)
    place = step(place, part);
  return place;
}

Code Generator::anyIndex(size_t likelyLength) {
  if (isDeep() || chance(60))
    return chance(50) ? number(anyInteger(), below(likelyLength)) : opaque(below(likelyLength));
  const Type* type = anyInteger();
  Code index = expression(type);
  return chance(80) ? binary(type, "&", index, number(type, 1)) : index;
}

Place Generator::step(Place place, size_t part, Attempt operand) {
  const Type* container = place.type;
  if (!operand && container->is(Kind::Map))
    operand = expected(container->parts[0]);
  if (!operand && container->isArray())
    operand = anyIndex(std::max(container->size, 2U));
  place.steps.push_back({container, ++marks_, part, operand});
  place.type = container->parts[part];
  place.text += operand                         ? siteText(marks_) + "[" + operand->text + "]"
                : container->is(Kind::Optional) ? siteText(marks_) + "!"
                : container->is(Kind::Struct)   ? ".f" + std::to_string(part)
                                                : "." + std::to_string(part);
  return place;
}

void Generator::freeze(const Place& place) {
  context_.isIsolated |= Variable{place.variable}.isGlobal();
  std::erase_if(context_.variables,
                [&](const Variable& variable) { return variable.name == place.variable; });
}

Code Generator::assign(const Place& place, const std::string& op, Code value) {
  const Type* type = place.type;
  return apply(
      "$0 @" + op + "= $1;",
      {place.lend(op.empty() ? Place::Use::Overwrite : Place::Use::Change), std::move(value)},
      [=](Given& given) {
        given[0] = op.empty() ? given[1] : calculate(*type, op, given[0], given[1]);
        return Value();
      });
}

Generator::Attempt Generator::assignment() {
  std::optional<Place> place = anyPlace([](const Type&) { return true; }, /*isChanged=*/true);
  if (!place)
    return std::nullopt;
  const Type* type = place->type;
  if (!(type->lane()->isNumber() || type->is(Kind::Text, Kind::Array)) || chance(40))
    return assign(*place, "", expected(type));
  std::string op = operatorFor(type);
  return assign(*place, op, rightOperand(type, op));
}

/// Swaps places in two variables, or two elements of one array, which may turn out to overlap.
Generator::Attempt Generator::exchange() {
  std::optional<Place> first = anyPlace([](const Type&) { return true; }, /*isChanged=*/true);
  if (!first)
    return std::nullopt;
  if (first->type->isArray() && first->steps.empty() && chance(50)) {
    size_t one = below(2);
    size_t other = chance(80) ? 1 - one : one;
    Place second = step(*first, 0, opaque(other));
    return apply("swap(&$0, &$1);", {step(*first, 0, opaque(one)).lend(), second.lend()},
                 [=](Given& given) {
                   if (one == other)
                     throw Trap{second.steps.back().site, "overlaps"};
                   std::swap(given[0], given[1]);
                   return Value();
                 });
  }
  std::optional<Place> second = anyPlace([&](const Type& type) { return &type == first->type; },
                                         /*isChanged=*/true, first->variable);
  if (!second)
    return std::nullopt;
  bool areWhole = first->steps.empty() && second->steps.empty();
  return apply(areWhole && chance(50) ? "($0, $1) = ($1, $0);" : "swap(&$0, &$1);",
               {first->lend(), second->lend()}, [](Given& given) {
                 std::swap(given[0], given[1]);
                 return Value();
               });
}

} // namespace sheer::differential
