// `for` and `while`.

#include "tests/differential/pattern.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

namespace sheer::differential {

struct Generator::Body {
  std::string label;
  Code code;

  std::string loopText(const std::string& head) const {
    return label + ": " + head + " {\n" + code.text + "}";
  }

  /// Runs one turn, and says whether the loop goes on.
  bool turn(Machine& machine) const {
    machine.spend(1);
    try {
      code.run(machine);
    } catch (const Jump& jump) {
      if (jump.loop != label)
        throw;
      return !jump.isBreak;
    }
    return true;
  }
};

Generator::Body Generator::loopBody(llvm::function_ref<Code()> make) {
  Scope scope(context_);
  std::string label = context_.loops.emplace_back(freshName("loop"));
  return {label, make()};
}

/// `bounds` are the start, the end, and perhaps the step.
Code Generator::forRange(const Type* type, Codes bounds,
                         llvm::function_ref<Code(const Variable&)> make) {
  Scope scope(context_);
  Variable counter = declare(type, false, "k");
  Body body = loopBody([&] { return make(counter); });
  bool isInclusive = bounds[1].text.starts_with('=');
  bool hasStep = bounds.size() > 2;
  std::string head = "for " + counter.name + " in $0..$1" + (hasStep ? " step @$2" : "");
  return apply(body.loopText(head), std::move(bounds), [=](Given& given) {
    Wide step = hasStep ? given[2].number : 1;
    if (step == 0)
      throw Fault{"the step"};
    Wide sign = step > 0 ? 1 : -1;
    Wide end = given[1].number + (isInclusive ? sign : 0);
    for (Wide number = given[0].number; sign * number < sign * end; number += step) {
      given.machine.frame[counter.name] = Value::of(number);
      if (!body.turn(given.machine))
        break;
    }
    return Value();
  });
}

/// A short range, often at an end of its type.
Code Generator::anyRange() {
  const Type* type = anyInteger();
  Wide length = below(6);
  Wide low = oneOf<Wide>({0, 0, 1, type->lowest(), type->highest() - length});
  auto bound = [&](Wide value) {
    return chance(15) ? expression(type) : typed(type, constant(decimal(value), Value::of(value)));
  };
  bool goesDown = chance(30);
  Codes bounds{bound(goesDown ? low + length : low), bound(goesDown ? low : low + length)};
  bounds[1].text.insert(0, chance(50) ? "=" : "");
  Wide step = (goesDown ? -1 : 1) * oneOf<Wide>({1, 1, 2, 3, 100});
  if (step != 1)
    bounds.push_back(chance(50) ? number(int_, step)
                                : Code{"zero + " + decimal(step), opaque(step).run});
  return forRange(type, bounds, [&](const Variable&) { return block(3); });
}

/// The last use of a variable in the text, which is no move, since the next turn needs it again.
Code Generator::copyInEachTurn() {
  Scope scope(context_);
  const Type* type = anyType([](const Type& found) { return found.holds(Kind::Array); });
  type = type ? type : str_;
  Code start = bind(type, /*isMutable=*/true, expected(type));
  Place original = context_.variables.back().place();
  if (chance(70))
    context_.variables.pop_back();
  Code loop = forRange(int_, {opaque(0), opaque(2 + below(2))}, [&](const Variable&) {
    Code copy = bind(type, /*isMutable=*/true, original.read());
    Code shown = print(context_.variables.back());
    return sequence({copy, shown, statement()});
  });
  Code both = sequence({start, loop});
  return {"{\n" + both.text + "}", both.run};
}

Code Generator::forEach() {
  Scope scope(context_);
  const Type* type = arrayOf(int_);
  Code whole = subject(
      type, [](const Type& found) { return found.isArray() || found.is(Kind::Map); }, chance(40));
  bool isMap = type->is(Kind::Map);
  std::string key = isMap || chance(40) ? declare(isMap ? type->parts[0] : int_).name : "";
  std::string item = declare(type->parts.back(), whole.lent != nullptr).name;
  Body body = loopBody([&] { return block(3); });
  std::string head = "for " + (key.empty() ? "" : key + ", ") + item + " in $0";
  return apply(body.loopText(head), {whole}, [=](Given& given) {
    Frame& frame = given.machine.frame;
    for (auto [index, part] : llvm::enumerate(given[0].parts)) {
      Value& element = isMap ? part.parts[1] : part;
      frame[key] = isMap ? part.parts[0] : Value::of(index);
      frame[item] = element;
      llvm::scope_exit copyBack([&] { element = frame[item]; });
      if (!body.turn(given.machine))
        break;
    }
    return Value();
  });
}

Code Generator::forCharacters() {
  Scope scope(context_);
  Code text = expression(str_);
  std::string offset = chance(50) ? declare(int_).name : "";
  std::string item = declare(char_).name;
  Body body = loopBody([&] { return block(2); });
  std::string head = "for " + (offset.empty() ? "" : offset + ", ") + item + " in $0";
  return apply(body.loopText(head), {text}, [=](Given& given) {
    std::wstring characters;
    llvm::ConvertUTF8toWide(given[0].text, characters);
    size_t bytes = 0;
    for (wchar_t character : characters) {
      given.machine.frame[offset] = Value::of(bytes);
      given.machine.frame[item] = Value::of(character);
      bytes += utf8(character).size();
      if (!body.turn(given.machine))
        break;
    }
    return Value();
  });
}

/// It takes items off an array. A body that puts back as many runs out of fuel.
Generator::Attempt Generator::whileLet() {
  std::optional<Place> place =
      anyPlace([](const Type& found) { return found.is(Kind::Array); }, /*isChanged=*/true);
  if (!place || !place->steps.empty())
    return std::nullopt;
  Scope scope(context_);
  Code next = pop(*place);
  Arm arm{conditionPattern(optionalOf(place->type->parts[0]), /*isLent=*/false), std::nullopt,
          sequence({})};
  Body body = loopBody([&] { return block(3); });
  return Code{
      body.loopText("while let " + arm.pattern.text + " = " + next.text), [=](Machine& machine) {
        for (Value item; arm.run(machine, item = next.run(machine)) && body.turn(machine);) {
        }
        return Value();
      }};
}

/// It counts its turns in a variable that its body can only read.
Code Generator::whileLoop() {
  Code start = bind(int_, /*isMutable=*/true, opaque(0));
  context_.variables.back().isMutable = false;
  Place turns = context_.variables.back().place();
  Code isEarly = binary(int_, "<", turns.read(), opaque(1 + below(4)));
  Code condition = [&] {
    Scope scope(context_);
    context_.loops.clear();
    return chance(50) ? expression(bool_) : constant("true", Value::of(1));
  }();
  Code count = assign(turns, "+", number(int_, 1));
  Body body = loopBody([&] {
    Code rest = block(3);
    return Code{count.text + "\n" + rest.text, [=](Machine& machine) {
                  count.run(machine);
                  return rest.run(machine);
                }};
  });
  return {start.text + "\n" + body.loopText("while " + isEarly.text + " && " + condition.text),
          [=](Machine& machine) {
            start.run(machine);
            while (isEarly.run(machine).number && condition.run(machine).number &&
                   body.turn(machine)) {
            }
            return Value();
          }};
}

} // namespace sheer::differential
