// What instructions do: a table from mnemonics to rules, which each family adds its own to. A rule
// is written once for all sizes and all kinds of operands. Jumps and calls are in translate/.
#pragma once

#include "lift/semantics/cpu.h"

#include <llvm/ADT/StringMap.h>

namespace sheer::lift {

using Rules = llvm::StringMap<std::function<void(Cpu&)>>;

void addMoves(Rules& rules);
void addArithmetic(Rules& rules);
void addBitOperations(Rules& rules);
void addVectorMoves(Rules& rules);
void addFloatOperations(Rules& rules);
void addPackedIntegers(Rules& rules);

const Rules& allRules();

/// Emits the instruction that `cpu` is at, which must not transfer control.
void execute(Cpu& cpu);

// ---- flags.cpp

/// Whether the condition that ends a mnemonic, such as the `ge` of `jge`, holds. Null if it is
/// none.
Value* condition(Cpu& cpu, llvm::StringRef suffix);
std::vector<llvm::StringRef> conditionSuffixes();

using Lazy = llvm::function_ref<Value*()>;
/// Sets the flags after an operation. A null `carry` leaves that as it is.
void setFlags(Cpu& cpu, Value* result, Lazy carry, Lazy overflow, Lazy less = nullptr);

// ---- vector_moves.cpp

/// `count` lanes of `lane`; by default all that fit in a register.
llvm::FixedVectorType* lanesOf(llvm::Type* lane, unsigned count = 0);
/// The operand at `position`, which is a number from 0 to 255.
unsigned byteOperand(const Cpu& cpu, unsigned position);

} // namespace sheer::lift
