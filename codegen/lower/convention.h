// The calling convention between Sheer functions.
//
// A scalar goes by value. Anything else goes by address and stays the caller's, who drops it after
// the call; a result of that kind is written to memory that the caller provides.
#pragma once

#include "codegen/lower/layout.h"

namespace sheer::lower {

struct Convention {
  /// What one LLVM parameter is for.
  struct Slot {
    enum class Role : uint8_t {
      Result,
      /// The captures of a function value.
      Environment,
      Argument,
      /// Whether the callee may move from the argument before it.
      MayTake,
      /// The position that a library function reports its faults at.
      Site,
    };
    Role role;
    /// Which of the Sheer parameters it is about.
    unsigned parameter = 0;
  };

  struct Argument {
    llvm::Value* operand;
    llvm::Value* mayTake;
    bool isLambda = false;
  };

  std::vector<Slot> slots;
  llvm::FunctionType* type;

  /// What a call passes, in order.
  llvm::SmallVector<llvm::Value*> arrange(llvm::Value* result, llvm::Value* environment,
                                          llvm::ArrayRef<Argument> arguments,
                                          llvm::function_ref<llvm::Value*()> site) const;
};

Convention conventionOf(Layout& layout, const typed::Function& function);
/// Of every function value of `type`.
Convention conventionOf(Layout& layout, const Type& type);

/// Names the parameters of `declared`, and tells LLVM what Sheer guarantees about them.
void describeParameters(Layout& layout, const typed::Function& function, llvm::Function& declared);

} // namespace sheer::lower
