// Where the scalar variables of a function live. Lowering is written once, against this interface,
// and `--lower` picks what is behind it. Neither store knows anything about Sheer.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <memory>

namespace sheer::lower {

/// Reads and writes happen where the builder that made the store is inserting.
class VariableStore {
public:
  using Id = unsigned;

  virtual ~VariableStore() = default;

  /// One that is not `isMutable` is written once, at a point that every read comes after.
  virtual Id declare(llvm::Type* type, llvm::StringRef name, bool isMutable) = 0;
  virtual void write(Id variable, llvm::Value* value) = 0;
  virtual llvm::Value* read(Id variable) = 0;
  /// Null if the variable has no place in memory.
  virtual llvm::Value* addressOf(Id /*variable*/) { return nullptr; }
  /// Says that no more branches to `block` will be added.
  virtual void seal(llvm::BasicBlock* block) = 0;
};

/// Each variable is a stack slot, with a load for each read and a store for each write.
std::unique_ptr<VariableStore> makeAllocaStore(llvm::IRBuilderBase& builder);

/// Each variable is just its latest value, with a phi node where several meet.
std::unique_ptr<VariableStore> makeSsaStore(llvm::IRBuilderBase& builder);

/// Removes each phi that can have only one value. With that, the SSA store's phis are minimal.
void removeTrivialPhis(llvm::Function& function);

/// A slot in the entry block, so that a loop does not take more stack with each turn.
llvm::AllocaInst* allocateSlot(llvm::IRBuilderBase& builder, llvm::Type* type,
                               const llvm::Twine& name);

} // namespace sheer::lower
