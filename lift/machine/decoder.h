#pragma once

#include "lift/machine/instruction.h"

#include <vector>

namespace sheer::lift {

/// Appends the instructions in `bytes`, which start at `address`. A byte that starts none becomes
/// one that is not understood.
void decode(llvm::StringRef bytes, uint64_t address, std::vector<Instruction>& code);

} // namespace sheer::lift
