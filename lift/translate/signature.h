// From registers to LLVM's parameters and results. Each signature that is made here takes, under
// the C convention, the very registers that the machine code used. So libc can call a lifted
// function back, and a call through a pointer needs no adapter.
#pragma once

#include "lift/translate/program.h"

namespace sheer::lift {

/// All of each register that can carry an argument, or a result, or that a call may change.
Parts argumentRegisters();
Parts resultRegisters();
Parts scratchRegisters();
/// The whole of each register that `parts` has a part of.
Parts wholeRegisters(const Parts& parts);

struct Signature {
  struct Slot {
    llvm::Type* type;
    /// Nothing for a word on the stack.
    std::optional<Register> place;
  };

  /// For the letters of libc.h.
  Signature(llvm::LLVMContext& context, llvm::StringRef prototype);
  Signature(llvm::LLVMContext& context, const Interface& interface);

  llvm::FunctionType* type() const;
  llvm::AttributeList attributes() const;

  llvm::LLVMContext& context;
  std::vector<Slot> parameters;
  std::vector<Slot> results;
  /// For a variadic one: how many parameters are fixed.
  std::optional<size_t> fixedCount;
  /// Many words on the stack are one last parameter, a `byval` array of this type.
  llvm::ArrayType* block = nullptr;
};

/// Which registers, and how many words of stack, the arguments of `prototype` take.
std::pair<Parts, int64_t> spaceOf(llvm::StringRef prototype);

} // namespace sheer::lift
