// Which numbers are addresses? Those have to follow their data to its new place.
//
// An object file or a position-independent executable says so exactly. An executable at a fixed
// address does not, so there a number that falls inside the program is judged by what is near it.
#pragma once

#include "lift/machine/binary.h"
#include "lift/machine/instruction.h"

namespace sheer::lift {

enum class Meaning : uint8_t { Number, Address, Unclear };

/// Of the number in `operand`, or of its displacement.
Meaning meaningOf(const Binary& binary, const Instruction& instruction, const Operand& operand);

/// Adds to the `pointers` of an executable at a fixed address.
void guessPointers(Binary& binary);

} // namespace sheer::lift
