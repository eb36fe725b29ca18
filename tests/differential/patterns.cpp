// Patterns, and `match`.

#include "tests/differential/pattern.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::differential {

Generator::Pattern Generator::variantPattern(const Type* type, Wide variant, bool isLent,
                                             bool mayFail) {
  bool isTuple = type->is(Kind::Tuple);
  std::vector<Pattern> parts;
  for (const Type* part : isTuple ? type->parts : type->variants[variant].payload)
    parts.push_back(anyPattern(part, isLent, mayFail && chance(50)));
  std::string name =
      isTuple ? "" : (type->is(Kind::Optional) ? "" : ".") + type->variants[variant].name;
  std::string list = llvm::join(llvm::map_range(parts, std::mem_fn(&Pattern::text)), ", ");
  return {parts.empty() ? name : name + "(" + list + ")", [=](Value& value, Bindings& bindings) {
            return value.number == variant &&
                   llvm::all_of(llvm::zip(parts, value.parts), [&](auto pair) {
                     return std::get<0>(pair).matches(std::get<1>(pair), bindings);
                   });
          }};
}

Generator::Pattern Generator::anyPattern(const Type* type, bool isLent, bool mayFail) {
  if (type->is(Kind::Tuple) && (mayFail || chance(50)))
    return variantPattern(type, 0, isLent, mayFail);
  if (mayFail && !type->variants.empty())
    return variantPattern(type, below(type->variants.size()), isLent, mayFail);
  if (mayFail && type->is(Kind::Integer, Kind::Bool, Kind::Char, Kind::Text)) {
    Machine empty;
    Value one = literal(type).run(empty);
    Value other = literal(type).run(empty);
    bool isRange = type->is(Kind::Integer, Kind::Char) && isLess(one, other) && chance(50);
    return {shown(*type, one, true) + (isRange ? "..=" : " | ") + shown(*type, other, true),
            [=](Value& value, Bindings&) {
              return isRange ? !isLess(value, one) && !isLess(other, value)
                             : areEqual(*type, value, one) || areEqual(*type, value, other);
            }};
  }
  if (chance(20))
    return {"_", [](Value&, Bindings&) { return true; }};
  std::string name = declare(type, isLent).name;
  return {name, [=](Value& value, Bindings& bindings) {
            bindings[name] = &value;
            return true;
          }};
}

/// What `match`, `if let` or `for` works on. If that is lent, it goes out of scope.
Code Generator::subject(const Type*& type, Filter filter, bool mayLend) {
  std::optional<Place> place = anyPlace(filter, mayLend);
  if (place && mayLend) {
    type = place->type;
    freeze(*place);
    Code code = place->lend();
    code.text = "&" + code.text;
    return code;
  }
  const Type* found = place ? place->type : anyType(filter);
  type = found ? found : type;
  return place && chance(70) ? place->read() : expression(type);
}

Code Generator::match(const Type* result) {
  Scope scope(context_);
  const Type* type = int_;
  Code matched = subject(
      type, [](const Type& found) { return !found.isArray() && !found.is(Kind::Map); },
      !result && chance(40));
  std::vector<Arm> arms;
  std::string text;
  auto add = [&](llvm::function_ref<Pattern()> make, bool hasGuard, bool leaves) {
    Scope inner(context_);
    Arm arm{make()};
    if (hasGuard) {
      // A guard may change nothing that is being matched, not even through a call.
      Scope guarded(context_);
      for (Variable& variable : context_.variables)
        variable.isMutable = false;
      context_.isIsolated = true;
      arm.guard = expression(bool_);
    }
    Attempt exit = result && leaves ? jump() : std::nullopt;
    arm.body = exit ? *exit : result ? expression(result) : block(2);
    text += " " + arm.pattern.text + (arm.guard ? " if " + arm.guard->text : "") + " => " +
            (result ? arm.body.text : "{\n" + arm.body.text + "}") + ",";
    arms.push_back(arm);
  };
  bool isLent = matched.lent != nullptr;
  for (size_t count = below(3); count > 0; --count)
    add([&] { return anyPattern(type, isLent, /*mayFail=*/true); }, chance(30), chance(25));
  for (size_t variant = 0; variant < std::max<size_t>(type->variants.size(), 1); ++variant)
    add(
        [&] {
          return type->variants.empty() ? anyPattern(type, isLent, /*mayFail=*/false)
                                        : variantPattern(type, variant, isLent, /*mayFail=*/false);
        },
        /*hasGuard=*/false, /*leaves=*/false);
  text = "match $0 {" + text + " }";
  return apply(result ? "(" + text + ")" : text, {matched}, [arms](Given& given) {
    std::optional<Value> value;
    for (auto arm = arms.begin(); !value; ++arm)
      value = arm->run(given.machine, given[0]);
    return *value;
  });
}

/// For `if let`, `while let` and `let ... else`, where a name matches the inside of an optional.
Generator::Pattern Generator::conditionPattern(const Type* type, bool isLent) {
  if (!type->is(Kind::Optional) || chance(50))
    return anyPattern(type, isLent, /*mayFail=*/true);
  std::string name = declare(type->parts[0], isLent).name;
  return {name, [=](Value& value, Bindings& bindings) {
            bindings[name] = value.parts.data();
            return !value.parts.empty();
          }};
}

} // namespace sheer::differential
