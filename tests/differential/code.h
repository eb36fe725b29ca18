// A piece of a program is its text together with its meaning, which the oracle runs. So the oracle
// needs no parser and no checker, and each construct is defined in one place.
#pragma once

#include "tests/differential/values.h"

#include <map>
#include <optional>
#include <set>

namespace sheer::differential {

/// Numbers a place in the text: where an operation may trap, or a line that shrinking may drop.
using Mark = unsigned;
using Marks = std::set<Mark>;

// What ends the normal course of a run.
struct Trap {
  Mark site;
  std::string reason;
};
struct Return {
  Value value;
};
struct Jump {
  std::string loop;
  bool isBreak;
};
/// The run takes too long, or uses a variable whose line was dropped.
struct Unusable {};

/// The oracle has its own name for each variable, so blocks need no scopes.
using Frame = std::map<std::string, Value>;

struct Machine {
  Frame globals;
  Frame frame;
  std::string output;
  Marks dropped;
  size_t fuel = 100'000;

  Value& variable(const std::string& name);
  void spend(size_t amount);
};

struct Place;

/// An expression or a statement.
struct Code {
  std::string text;
  std::function<Value(Machine&)> run;
  /// Whether the compiler may evaluate it, and so refuse it if it traps.
  bool isConstant = false;
  /// Set if this is a place that its user changes.
  std::shared_ptr<Place> lent;
};
using Codes = std::vector<Code>;

/// A variable, or a part of one.
struct Place {
  struct Step {
    const Type* container;
    Mark site;
    size_t field = 0;
    std::optional<Code> operand;
  };
  enum class Use : uint8_t { Read, Change, Overwrite };

  std::string variable;
  std::string text;
  const Type* type;
  std::vector<Step> steps;
  Use use = Use::Read;

  Values evaluateOperands(Machine& machine) const;
  Value& find(Machine& machine, const Values& operands) const;
  Code read() const;
  Code lend(Use how = Use::Change) const;
};

/// The values of the operands of one operation, which it may change if they are lent.
struct Given {
  Machine& machine;
  Values values;

  Value& operator[](size_t index) { return values[index]; }
};
using Meaning = std::function<Value(Given&)>;

/// An operation that evaluates all its operands, from left to right. In `pattern`, `$0` is the
/// first of them, `$*` is all, and `@` is where a `Fault` of `meaning` is reported.
Code operation(std::string_view pattern, Mark site, Codes operands, Meaning meaning);
Code constant(std::string text, Value value);
/// Throws unless `index` is one of `count` positions.
size_t checkedIndex(const Value& index, size_t count);

// ---- text.cpp
/// These put invisible characters into text, which `render` takes out again.
std::string siteText(Mark site);
std::string droppableText(Mark mark, const std::string& lines);

struct Rendered {
  std::string source;
  /// `line:column` of each site.
  std::map<Mark, std::string> positions;
  /// Outer ones come first.
  std::vector<Mark> droppable;
};
Rendered render(std::string_view text, const Marks& dropped);

} // namespace sheer::differential
