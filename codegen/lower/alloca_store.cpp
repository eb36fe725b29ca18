// Variables as stack slots: what clang does, and what `mem2reg` undoes.

#include "codegen/lower/names.h"
#include "codegen/lower/variable_store.h"

namespace sheer::lower {
namespace {

class AllocaStore : public VariableStore {
public:
  explicit AllocaStore(llvm::IRBuilderBase& builder) : builder_(builder) {}

  Id declare(llvm::Type* type, llvm::StringRef name, bool /*isMutable*/) override {
    slots_.push_back({allocateSlot(builder_, type, name + ".addr"), name});
    return slots_.size() - 1;
  }

  void write(Id variable, llvm::Value* value) override {
    builder_.CreateStore(value, slots_[variable].address);
  }

  llvm::Value* read(Id variable) override {
    const Slot& slot = slots_[variable];
    return builder_.CreateLoad(slot.address->getAllocatedType(), slot.address, slot.name);
  }

  llvm::Value* addressOf(Id variable) override { return slots_[variable].address; }

  void seal(llvm::BasicBlock* /*block*/) override {}

private:
  struct Slot {
    llvm::AllocaInst* address;
    llvm::StringRef name;
  };

  llvm::IRBuilderBase& builder_;
  std::vector<Slot> slots_;
};

} // namespace

std::unique_ptr<VariableStore> makeAllocaStore(llvm::IRBuilderBase& builder) {
  return std::make_unique<AllocaStore>(builder);
}

/// The latest comes first; `Emitter::finish` turns them round.
llvm::AllocaInst* allocateSlot(llvm::IRBuilderBase& builder, llvm::Type* type,
                               const llvm::Twine& name) {
  llvm::BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  auto* slot = new llvm::AllocaInst(type, 0, nullptr, entry.getDataLayout().getPrefTypeAlign(type));
  slot->insertInto(&entry, entry.begin());
  slot->setDebugLoc(builder.getCurrentDebugLocation());
  setName(slot, name);
  return slot;
}

} // namespace sheer::lower
