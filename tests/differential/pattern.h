// A pattern, and an arm: the code that runs if its pattern matches.
#pragma once

#include "tests/differential/generator.h"

#include <llvm/ADT/ScopeExit.h>

namespace sheer::differential {

/// The parts of a subject that have been given names.
using Bindings = std::map<std::string, Value*>;

struct Generator::Pattern {
  std::string text;
  std::function<bool(Value&, Bindings&)> matches;
};

struct Generator::Arm {
  Pattern pattern;
  Attempt guard;
  Code body;

  /// Nothing if it does not match. What the body does to its names, it does to `subject`.
  std::optional<Value> run(Machine& machine, Value& subject) const {
    Bindings bindings;
    if (!pattern.matches(subject, bindings))
      return std::nullopt;
    for (const auto& [name, part] : bindings)
      machine.frame[name] = *part;
    llvm::scope_exit copyBack([&] {
      for (const auto& [name, part] : bindings)
        *part = machine.frame[name];
    });
    if (guard && !guard->run(machine).number)
      return std::nullopt;
    return body.run(machine);
  }
};

} // namespace sheer::differential
