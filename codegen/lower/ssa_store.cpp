// Builds SSA form directly, after Braun et al., "Simple and Efficient Construction of Static Single
// Assignment Form" (2013). A write records the variable's value for the current block. A read that
// finds none there asks the block's predecessors, through a phi if there are several. While a block
// may still gain predecessors, as a loop's head does, its phis wait until it is sealed.

#include "codegen/lower/names.h"
#include "codegen/lower/variable_store.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>

namespace sheer::lower {
namespace {

using llvm::BasicBlock;
using llvm::PHINode;
using llvm::Value;

class SsaStore : public VariableStore {
public:
  explicit SsaStore(llvm::IRBuilderBase& builder) : builder_(builder) {}

  Id declare(llvm::Type* type, llvm::StringRef name, bool isMutable) override {
    variables_.push_back({type, name, isMutable});
    return variables_.size() - 1;
  }

  void write(Id variable, Value* value) override {
    if (variables_[variable].isMutable)
      values_[{variable, builder_.GetInsertBlock()}] = value;
    else
      variables_[variable].onlyValue = value;
  }

  Value* read(Id variable) override {
    if (Value* only = variables_[variable].onlyValue)
      return only;
    Value* value = valueAtEndOf(builder_.GetInsertBlock(), variable);
    fillPhis();
    return value;
  }

  void seal(BasicBlock* block) override {
    sealed_.insert(block);
    llvm::append_range(toFill_, waiting_.lookup(block));
    waiting_.erase(block);
    fillPhis();
  }

private:
  struct Variable {
    llvm::Type* type;
    llvm::StringRef name;
    bool isMutable;
    Value* onlyValue = nullptr;
  };
  struct EmptyPhi {
    PHINode* phi;
    Id variable;
  };

  /// Goes up through blocks with one predecessor until the value is known or paths meet.
  Value* valueAtEndOf(BasicBlock* block, Id variable) {
    llvm::SmallVector<BasicBlock*> passed;
    Value* value = nullptr;
    while (!(value = values_.lookup({variable, block}))) {
      passed.push_back(block);
      BasicBlock* only = sealed_.contains(block) ? block->getUniquePredecessor() : nullptr;
      if (!only) {
        value = makePhi(block, variable);
        break;
      }
      block = only;
    }
    for (BasicBlock* through : passed)
      values_[{variable, through}] = value;
    return value;
  }

  Value* makePhi(BasicBlock* block, Id variable) {
    const Variable& declared = variables_[variable];
    bool isSealed = sealed_.contains(block);
    if (isSealed && llvm::pred_empty(block))
      return llvm::PoisonValue::get(declared.type); // control never gets here
    PHINode* phi = PHINode::Create(declared.type, 2);
    phi->insertInto(block, block->getFirstNonPHIIt());
    phi->setDebugLoc(builder_.getCurrentDebugLocation());
    setName(phi, declared.name);
    (isSealed ? toFill_ : waiting_[block]).push_back({phi, variable});
    return phi;
  }

  /// A work list rather than recursion: one read can reach back through thousands of blocks.
  void fillPhis() {
    while (!toFill_.empty()) {
      auto [phi, variable] = toFill_.pop_back_val();
      // LLVM lists the latest predecessor first.
      auto predecessors = llvm::to_vector(llvm::predecessors(phi->getParent()));
      for (BasicBlock* predecessor : llvm::reverse(predecessors))
        phi->addIncoming(valueAtEndOf(predecessor, variable), predecessor);
    }
  }

  llvm::IRBuilderBase& builder_;
  std::vector<Variable> variables_;
  llvm::DenseMap<std::pair<Id, BasicBlock*>, Value*> values_;
  llvm::DenseSet<BasicBlock*> sealed_;
  llvm::DenseMap<BasicBlock*, llvm::SmallVector<EmptyPhi>> waiting_;
  llvm::SmallVector<EmptyPhi> toFill_;
};

} // namespace

std::unique_ptr<VariableStore> makeSsaStore(llvm::IRBuilderBase& builder) {
  return std::make_unique<SsaStore>(builder);
}

void removeTrivialPhis(llvm::Function& function) {
  llvm::SetVector<PHINode*> toCheck;
  for (BasicBlock& block : llvm::reverse(function))
    toCheck.insert_range(llvm::make_pointer_range(block.phis()));
  while (!toCheck.empty()) {
    PHINode* phi = toCheck.pop_back_val();
    Value* only = phi->hasConstantValue();
    if (!only)
      continue;
    // A phi that uses this one may now become trivial in turn.
    for (llvm::User* user : phi->users())
      if (auto* other = llvm::dyn_cast<PHINode>(user); other && other != phi)
        toCheck.insert(other);
    phi->replaceAllUsesWith(only);
    phi->eraseFromParent();
  }
}

} // namespace sheer::lower
