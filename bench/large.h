// Compiling large programs of three shapes.
#pragma once

#include <string>

namespace sheer::bench {

/// Writes a program of about `lines` lines and its twin, and gives their path without `.shr` or
/// `.c`.
std::string writeSmallFunctions(int lines);

void largePrograms();

} // namespace sheer::bench
