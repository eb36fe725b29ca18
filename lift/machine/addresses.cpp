#include "lift/machine/addresses.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>

namespace sheer::lift {
namespace {

/// How far outside an array a compiler may point, to save an addition.
constexpr uint64_t reach = 4096;

/// Whether it is one that a programmer would write, or is next to one.
bool isRound(uint64_t number) {
  return llvm::any_of(std::array{number - 1, number, number + 1},
                      [](uint64_t near) { return near % 1000 == 0 || near % 0x10000 == 0; });
}

bool isNearData(const Binary& binary, uint64_t value) {
  return llvm::any_of(binary.sections, [&](const Section& section) {
    return section.isData() && value - (section.address - reach) < section.size + 2 * reach;
  });
}

Meaning guess(const Binary& binary, uint64_t value) {
  const Symbol* symbol = binary.symbolAround(value);
  const Section* section = binary.sectionAt(value);
  if (symbol && symbol->address == value && section)
    return Meaning::Address;
  if ((section && section->kind == Section::Kind::Code) || !isNearData(binary, value))
    return Meaning::Number;
  if (section && section->kind == Section::Kind::Constants && !symbol)
    return Meaning::Address;
  // The end of a loop over an array is where the array ends, or a round way into it.
  const Symbol* before = binary.symbolAround(value - 1);
  if (before && value == before->address + before->size)
    return Meaning::Address;
  if (isRound(value))
    return Meaning::Number;
  bool isDeepInside =
      symbol && value - symbol->address > reach && symbol->address + symbol->size - value > reach;
  return isDeepInside && !isRound(value - symbol->address) && symbol->size > 16 * reach
             ? Meaning::Unclear
             : Meaning::Address;
}

} // namespace

Meaning meaningOf(const Binary& binary, const Instruction& instruction, const Operand& operand) {
  if (operand.isRelative)
    return Meaning::Address;
  bool isOnStack = operand.base && operand.base->number == Rsp;
  if (operand.isRegister() || isOnStack || binary.kind == Binary::Kind::PositionIndependent)
    return Meaning::Number;
  if (binary.kind == Binary::Kind::Object) {
    // The displacement comes first, and a number is the end of the instruction.
    auto field = binary.absoluteFields.lower_bound(instruction.address);
    for (; field != binary.absoluteFields.end() && *field < instruction.end(); ++field)
      if (llvm::support::endian::read32le(binary.bytesAt(*field).data()) == operand.value)
        return Meaning::Address;
    return Meaning::Number;
  }
  if (operand.isMemory() && operand.bits > 0)
    return isNearData(binary, operand.value) ? Meaning::Address : Meaning::Number;
  // An address is 64 bits wide, though a move to a register can leave out its upper half.
  const Operand& first = instruction.operands.front();
  bool isMove = instruction.mnemonic == "mov" && first.isRegister();
  bool suits = llvm::is_contained({"mov", "movabs", "lea", "add", "sub", "cmp", "push"},
                                  instruction.mnemonic) &&
               (first.bits == 64 || first.isNumber() || (isMove && first.bits == 32));
  return suits ? guess(binary, operand.value) : Meaning::Number;
}

void guessPointers(Binary& binary) {
  for (const Section& section : binary.sections) {
    if (!section.isData() && !section.name.ends_with("_array") && section.name != ".got")
      continue;
    for (size_t offset = -section.address % 8; offset + 8 <= section.bytes.size(); offset += 8) {
      uint64_t value = llvm::support::endian::read64le(section.bytes.data() + offset);
      const Section* target = binary.sectionAt(value);
      if (target &&
          (target->kind == Section::Kind::Code || guess(binary, value) == Meaning::Address))
        binary.pointers.try_emplace(section.address + offset, value);
    }
  }
}

} // namespace sheer::lift
