#include "lift/machine/facts.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace sheer::lift {
namespace {

using enum Fact::Kind;

Fact make(Fact::Kind kind, int64_t value) {
  return llvm::isInt<32>(value) ? Fact{kind, static_cast<int32_t>(value)} : Fact{};
}

Fact plus(Fact fact, int64_t amount) {
  return (fact.kind == Number || fact.kind == Stack) && llvm::isInt<32>(amount)
             ? make(fact.kind, fact.value + amount)
             : Fact{Computed};
}

Fact sum(Fact left, Fact right) {
  if ((left.kind == Number) == (right.kind == Number))
    return {Computed};
  return {Beyond, left.kind == Number ? left.value : right.value};
}

bool isComputed(Fact fact) {
  return fact.kind == Beyond || fact.kind == Computed;
}

} // namespace

Facts Facts::onEntry() {
  Facts facts;
  facts.registers_[Rsp] = {Stack, 0};
  return facts;
}

Fact Facts::addressOf(const Operand& memory) const {
  if (memory.index)
    return {Computed};
  return memory.base ? plus(registers_[memory.base->number], memory.value)
                     : make(Number, memory.value);
}

Fact Facts::valueOf(const Operand& operand) const {
  if (operand.isNumber())
    return make(Number, operand.value);
  return operand.base && operand.isRegister() && !operand.base->isVector()
             ? registers_[operand.base->number]
             : Fact{};
}

/// For the register that is its first operand.
Fact Facts::resultOf(const Instruction& instruction) const {
  llvm::StringRef name = instruction.mnemonic;
  const Operand& source = instruction.operands.back();
  Fact left = valueOf(instruction.operands.front());
  Fact result = name == "mov"                                             ? valueOf(source)
                : name == "lea"                                           ? addressOf(source)
                : name == "xor" && source == instruction.operands.front() ? Fact{Number, 0}
                : name == "add" && !source.isNumber() ? sum(left, valueOf(source))
                : name == "add"                       ? plus(left, source.value)
                : name == "sub" && source.isNumber()  ? plus(left, -source.value)
                                                      : Fact{};
  unsigned bits = instruction.operands.front().bits;
  bool isWhole = bits == 64 || (bits == 32 && result.kind == Number && result.value >= 0);
  return isWhole && result.kind != SignOfRax ? result : Fact{};
}

void Facts::followStack(const Instruction& instruction, const Facts& before) {
  llvm::StringRef name = instruction.mnemonic;
  if (name == "leave")
    registers_[Rsp] = plus(before[Rbp], 8);
  if (name == "pop" || name == "push")
    registers_[Rsp] = plus(before[Rsp], name == "pop" ? 8 : -8);
  if (name != "push" || !instruction.operands[0].isRegister())
    return;
  // What the caller left in a register of its own is pushed only to save it.
  unsigned number = instruction.operands[0].base.value_or(Register{Rax}).number;
  if ((number == Rbx || number == Rbp || number >= R12) && (overwritten_ >> number & 1) == 0)
    endOfSaves_ = static_cast<int32_t>(depth().value_or(0));
}

Facts Facts::after(const Instruction& instruction) const {
  Facts next = *this;
  // A compiler relies on another register after a call only if it knows that it is unchanged.
  unsigned changed = instruction.flow == Instruction::Flow::Call ? 1 << Rax | 1 << Rdx | 1 << Rcx
                                                                 : instruction.changed;
  for (auto [number, fact] : llvm::enumerate(next.registers_))
    if ((changed >> number & 1) != 0 || (fact.kind == SignOfRax && (changed >> Rax & 1) != 0))
      fact = {};
  next.overwritten_ |= changed;
  if (!instruction.isUnderstood)
    return next;
  if (instruction.operands.size() == 2 && instruction.operands[0].isRegister())
    if (unsigned number = instruction.operands[0].base.value_or(Register{Xmm0}).number;
        (changed >> number & 1) != 0)
      next.registers_[number] = resultOf(instruction);
  if (instruction.mnemonic == "cdq" || instruction.mnemonic == "cqo")
    next.registers_[Rdx] = {SignOfRax, instruction.mnemonic == "cdq" ? 32 : 64};
  next.followStack(instruction, *this);
  return next;
}

bool Facts::meet(const Facts& other) {
  bool isWeaker = other.endOfSaves_ > endOfSaves_ || (other.overwritten_ & ~overwritten_) != 0;
  endOfSaves_ = std::max(endOfSaves_, other.endOfSaves_);
  overwritten_ |= other.overwritten_;
  for (auto [own, theirs] : llvm::zip_equal(registers_, other.registers_)) {
    Fact both =
        own == theirs ? own : Fact{isComputed(own) || isComputed(theirs) ? Computed : Unknown};
    isWeaker |= both != std::exchange(own, both);
  }
  return isWeaker;
}

} // namespace sheer::lift
