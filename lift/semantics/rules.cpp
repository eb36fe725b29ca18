#include "lift/semantics/rules.h"

namespace sheer::lift {

const Rules& allRules() {
  static const Rules rules = [] {
    Rules all;
    for (auto* add : {addMoves, addArithmetic, addBitOperations, addVectorMoves, addFloatOperations,
                      addPackedIntegers})
      add(all);
    return all;
  }();
  return rules;
}

void execute(Cpu& cpu) {
  const Rules& rules = allRules();
  const Instruction& instruction = cpu.instruction();
  auto rule =
      rules.find(instruction.repeats ? "rep " + instruction.mnemonic : instruction.mnemonic);
  // `movsd` and `cmpsd` are also the names of string instructions.
  bool isForStrings = llvm::count_if(instruction.operands, std::mem_fn(&Operand::isMemory)) > 1;
  if (isForStrings && !instruction.repeats)
    rule = rules.find("once " + instruction.mnemonic);
  if (rule == rules.end() || !instruction.isUnderstood)
    Cpu::refuse("this instruction is not supported");
  rule->second(cpu);
}

} // namespace sheer::lift
