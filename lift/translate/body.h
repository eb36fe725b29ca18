// Translates one function, instruction by instruction.
#pragma once

#include "lift/translate/globals.h"

namespace sheer::lift {

class Body : private Memory {
public:
  Body(const Routine& routine, Globals& globals, bool computesAllFlags);

  /// `locate` gives the position of each step.
  void translate(llvm::function_ref<llvm::DebugLoc(unsigned index)> locate);

private:
  // ---- body.cpp: the frame, and control inside the function
  llvm::Constant* global(uint64_t address) override;
  Value* stack(int64_t offset) override {
    return cpu_.CreatePtrAdd(entryStack_, cpu_.getInt64(offset));
  }
  void makeFrame();
  void translateStep(unsigned index);
  void translateBranch(unsigned index);
  void translateJump(unsigned index);
  llvm::BasicBlock* makeBlock(const llvm::Twine& name);

  // ---- calls.cpp
  void receiveArguments();
  Signature signatureOf(const Call& call, const Parts& liveAfter) const;
  std::vector<Value*> argumentsOf(const Call& call, const Signature& signature);
  void translateCall(unsigned index);
  void translateReturn();
  void put(const Signature::Slot& slot, Value* value);
  Value* take(const Signature::Slot& slot);

  const Routine& routine_;
  const Function& function_;
  Globals& globals_;
  const bool computesAllFlags_;
  llvm::Function* lifted_;
  Cpu cpu_;
  /// Where `rsp` was on entry.
  Value* entryStack_ = nullptr;
  /// With a dynamic frame: the top of that stack before it.
  Value* outerTop_ = nullptr;
  std::map<unsigned, llvm::BasicBlock*> blocks_;
};

} // namespace sheer::lift
