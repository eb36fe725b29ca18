#include "lift/machine/addresses.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>

namespace sheer::lift {
namespace {

bool isRelocated(const Binary& binary, const Instruction& instruction, const Operand& operand) {
  auto field = binary.absoluteFields.lower_bound(instruction.address);
  for (; field != binary.absoluteFields.end() && *field < instruction.end(); ++field)
    if (std::cmp_equal(llvm::support::endian::read32le(binary.bytesAt(*field).data()),
                       operand.value))
      return true;
  return false;
}

/// An address is 64 bits wide, though a move to a register can leave out its upper half.
bool mayHoldAddress(const Instruction& instruction) {
  const Operand& first = instruction.operands.front();
  bool isMove = instruction.mnemonic == "mov" && first.isRegister();
  return llvm::is_contained({"mov", "movabs", "cmp", "push"}, instruction.mnemonic) &&
         (first.bits == 64 || first.isNumber() || (isMove && first.bits == 32));
}

} // namespace

bool isAddress(const Binary& binary, const Instruction& instruction, const Operand& operand) {
  if (operand.isRelative || operand.isRegister())
    return operand.isRelative;
  if (binary.kind != Binary::Kind::Fixed)
    return isRelocated(binary, instruction, operand);
  if (!binary.sectionAt(operand.value) || !binary.functionAt(operand.value))
    return false;
  return operand.isNumber() ? mayHoldAddress(instruction) : !operand.base && !operand.index;
}

void findPointersToCode(Binary& binary) {
  for (const Section& section : binary.sections) {
    bool isGot = section.name == ".got";
    if (!section.isData() && !section.name.ends_with("_array") && !isGot)
      continue;
    for (size_t offset = -section.address % 8; offset + 8 <= section.bytes.size(); offset += 8) {
      uint64_t value = llvm::support::endian::read64le(section.bytes.data() + offset);
      if (const Section* target = binary.sectionAt(value);
          target && (target->kind == Section::Kind::Code || isGot))
        binary.pointers.try_emplace(section.address + offset, value);
    }
  }
}

} // namespace sheer::lift
