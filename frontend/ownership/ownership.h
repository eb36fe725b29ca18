// The third stage. Variables are independent values, so in principle every use of one is a copy.
// This stage finds the uses for which a borrow or a move has the same effect, and enforces the
// rules that make that safe: nothing touches what is lent, or a global that has no value yet.
#pragma once

#include "frontend/check/checker.h"

namespace sheer::ownership {

/// A program that has passed every check, and in which each access has its final mode.
struct CheckedProgram : Program {};

/// `program` must be free of errors. Gives nothing if this stage finds any.
std::optional<CheckedProgram> analyse(Program program, Diagnostics& diagnostics);

} // namespace sheer::ownership
