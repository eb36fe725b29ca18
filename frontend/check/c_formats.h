// Checks the arguments of C's `printf` and its kin against a format that is written in the call.
#pragma once

#include "frontend/check/tree.h"
#include "frontend/source/diagnostics.h"

namespace sheer {

/// Does nothing for a call of any other function.
void checkCFormat(const typed::Call& call, Diagnostics& diagnostics);

} // namespace sheer
