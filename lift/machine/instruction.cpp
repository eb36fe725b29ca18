// LLVM's x86 tables are private to it, and an `MCInst` leaves out the sizes of memory operands, and
// the registers that an opcode implies. Its Intel syntax has all that, in one form for every
// opcode.

#include "lift/machine/instruction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSwitch.h>

namespace sheer::lift {
namespace {

using llvm::StringRef;

constexpr auto oldNames =
    std::to_array<StringRef>({"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"});

llvm::StringMap<Register> listRegisters() {
  llvm::StringMap<Register> all;
  for (uint8_t number = 0; number < registerCount; ++number) {
    std::string whole = nameOf(number);
    all[whole] = {number, static_cast<uint8_t>(number < Xmm0 ? 8 : 16)};
    if (number >= Xmm0)
      continue;
    std::string old = number < R8 ? oldNames[number].str() : "";
    all[number < R8 ? "e" + old : whole + "d"] = {number, 4};
    all[number < R8 ? old : whole + "w"] = {number, 2};
    all[number < Rsp  ? old.substr(0, 1) + "l"
        : number < R8 ? old + "l"
                      : whole + "b"] = {number, 1};
    if (number < Rsp)
      all[old.substr(0, 1) + "h"] = {number, 1, 1};
  }
  return all;
}

/// Numbers wrap round, as they do in the processor.
bool parseNumber(StringRef text, int64_t& value) {
  bool isNegative = text.consume_front("-");
  uint64_t magnitude = 0;
  bool isNumber = !text.getAsInteger(0, magnitude);
  value = static_cast<int64_t>(isNegative ? -magnitude : magnitude);
  return isNumber;
}

/// `rbp + 4*rax - 16`
bool parseAddress(StringRef text, uint64_t next, Operand& operand) {
  bool isNegative = false;
  for (StringRef term : llvm::split(text, ' ')) {
    if (term == "+" || term == "-" || term == "rip") {
      isNegative = term == "-";
      operand.isRelative |= term == "rip";
      continue;
    }
    if (parseNumber(term, operand.value)) {
      operand.value = isNegative ? -static_cast<uint64_t>(operand.value) : operand.value;
      continue;
    }
    bool isScaled = term.size() > 2 && term[1] == '*';
    operand.scale = isScaled ? term[0] - '0' : 1;
    std::optional<Register> named = registerNamed(term.drop_front(isScaled ? 2 : 0));
    (isScaled || operand.base ? operand.index : operand.base) = named;
    if (!named || named->bytes != 8)
      return false;
  }
  operand.value = operand.value + (operand.isRelative ? next : 0);
  return true;
}

/// `eax`, `-1` or `qword ptr fs:[40]`
bool parseOperand(StringRef text, uint64_t next, Operand& operand) {
  if (!text.consume_back("]")) {
    operand.base = registerNamed(text);
    operand.kind = operand.base ? Operand::Kind::Register : Operand::Kind::Number;
    operand.bits = operand.base ? 8 * operand.base->bytes : 0;
    return operand.base || parseNumber(text, operand.value);
  }
  auto [front, address] = text.split('[');
  operand.kind = Operand::Kind::Memory;
  operand.isThreadLocal = front.ends_with("fs:") || front.ends_with("gs:");
  operand.bits = llvm::StringSwitch<unsigned>(front.split(' ').first)
                     .Case("byte", 8)
                     .Case("word", 16)
                     .Case("dword", 32)
                     .Case("qword", 64)
                     .Case("xmmword", 128)
                     .Default(0);
  return parseAddress(address, next, operand);
}

} // namespace

std::string nameOf(unsigned number) {
  return number < R8     ? "r" + oldNames[number].str()
         : number < Xmm0 ? "r" + std::to_string(number)
                         : "xmm" + std::to_string(number - Xmm0);
}

std::optional<Register> registerNamed(StringRef name) {
  static const llvm::StringMap<Register> all = listRegisters();
  auto found = all.find(name);
  return found == all.end() ? std::nullopt : std::optional(found->second);
}

void parseInto(Instruction& instruction, StringRef printed) {
  // Tabs stand between the prefixes, the mnemonic and the operands.
  llvm::SmallVector<StringRef, 4> words;
  llvm::SplitString(printed, words, "\t\n");
  instruction.text = llvm::join(words, " ");
  llvm::ArrayRef<StringRef> rest = words;
  while (rest.size() > 1 && llvm::is_contained({"rep", "notrack"}, rest.front().trim()))
    instruction.repeats |= rest.consume_front().trim() == "rep";
  instruction.isUnderstood = rest.size() == 1 || rest.size() == 2;
  if (!instruction.isUnderstood)
    return;
  instruction.mnemonic = rest.front();
  for (StringRef list = rest.size() == 2 ? rest.back() : ""; !list.empty();
       list = list.split(',').second)
    instruction.isUnderstood &= parseOperand(list.split(',').first.trim(), instruction.end(),
                                             instruction.operands.emplace_back());
}

} // namespace sheer::lift
