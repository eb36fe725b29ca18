// The third stage. Variables are independent values, so in principle every use of one is a copy.
// This stage finds the uses for which a borrow or a move has the same effect, and enforces the
// rules that make that safe: nothing touches what is lent, or a global that has no value yet.
#pragma once

#include "frontend/check/checker.h"
#include "frontend/ownership/effects.h"

namespace sheer::ownership {

/// A program that has passed every check, and in which each access has its final mode.
struct CheckedProgram : Program {
  /// Whether functions of an earlier call have changed, so that code made from them is out of date.
  bool hasRevisions = false;
};

/// Like the checker, it can be given more of a program, one piece after another.
class Analyser {
public:
  explicit Analyser(Checker& checker)
      : diagnostics_(checker.diagnostics), effects_(checker.journal) {}

  /// Gives nothing if the checker has found errors, or this stage does.
  std::optional<CheckedProgram> analyse(Program program);

private:
  bool revise(typed::Function& function);

  Diagnostics& diagnostics_;
  EffectSolver effects_;
};

} // namespace sheer::ownership
