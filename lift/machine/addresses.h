// Which numbers are addresses? Those have to follow what they point to, to its new place.
//
// An object file or a position-independent executable says so exactly. An executable at a fixed
// address does not, so its data is put back where it was, and only functions and imports move.
#pragma once

#include "lift/machine/binary.h"
#include "lift/machine/instruction.h"

namespace sheer::lift {

/// Whether the number in `operand`, or its displacement, stands for something that may move.
bool isAddress(const Binary& binary, const Instruction& instruction, const Operand& operand);

/// Adds to the `pointers` of an executable at a fixed address those that lead to code.
void findPointersToCode(Binary& binary);

} // namespace sheer::lift
