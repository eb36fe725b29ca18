// An IRBuilder for one function, with the words that all of lowering uses: blocks, the parts of
// values, and calls of the runtime and of helpers.
//
// An "operand" is a scalar itself, or the address of anything else.
#pragma once

#include "codegen/lower/names.h"
#include "codegen/lower/unit.h"
#include "codegen/lower/variable_store.h"

namespace sheer::lower {

using llvm::BasicBlock;
using llvm::Value;
using Values = llvm::ArrayRef<Value*>;

/// Passes the name of each new instruction through `setName`, and the instruction through
/// `alignAsLane`, so that no load or store can forget that.
struct NamingInserter : llvm::IRBuilderDefaultInserter {
  void InsertHelper(llvm::Instruction* instruction, const llvm::Twine& name,
                    BasicBlock::iterator position) const override;
};

/// Names `argument`, and marks it for views as the position that its function traps at.
void markAsSite(llvm::Argument& argument);

class Emitter : public llvm::IRBuilder<llvm::ConstantFolder, NamingInserter> {
public:
  Emitter(Unit& unit, llvm::Function* function);

  llvm::Function* function() const { return function_; }
  Value* argument(unsigned index, llvm::StringRef name);
  /// Drops unreachable blocks and needless phis, and completes the names.
  void finish();

  // ---- emitter.cpp: control

  /// It joins the function when it is started, so blocks come out in the order of the source.
  BasicBlock* makeBlock(const llvm::Twine& name);
  /// Goes on in `block`, to which all branches have been made.
  void start(BasicBlock* block);
  /// Goes on in the head of a loop, which is to be sealed after the last branch back to it.
  void startLoop(BasicBlock* head);
  /// After a `return` or the like, code goes into a block that nothing leads to, and that `finish`
  /// drops. So no caller has to ask whether control goes on.
  void endPath();
  bool isUnreachable() const;
  void jump(BasicBlock* target);
  /// Goes on in a new block called `name` if `condition` holds, and to `otherwise` if not.
  void proceedIf(Value* condition, BasicBlock* otherwise, const llvm::Twine& name);
  void when(Value* condition, const llvm::Twine& name, llvm::function_ref<void()> body);
  /// Emits `body`, which does not reach its end, in `block` if anything leads there; then goes on
  /// where it was.
  void aside(BasicBlock* block, llvm::function_ref<void()> body);
  void forEachIndex(Value* count, llvm::function_ref<void(Value* index)> body);

  // ---- emitter.cpp: calls

  /// A null `result` is void.
  llvm::CallInst* callRuntime(llvm::StringRef name, llvm::Type* result, Values arguments,
                              const llvm::Twine& resultName = "");
  /// A first argument of type `i32` is a site.
  void callNoReturn(llvm::StringRef name, Values arguments,
                    std::optional<Values> variadic = std::nullopt);

  /// A small function that is written here in C++, and defined when it is first needed.
  struct Helper {
    std::string name;
    /// What it works on. Two types, of different modules, can have one name.
    const void* subject = nullptr;
    llvm::Type* result = nullptr;
    /// One that is called "site" is the position of a trap.
    std::vector<llvm::StringRef> parameters;
    bool isAlwaysInlined = false;
  };
  /// Emits the body of a helper, and gives its result, or null.
  using HelperBody = llvm::function_ref<Value*(Emitter& emitter, Values parameters)>;
  llvm::Function* defineHelper(const Helper& helper, llvm::ArrayRef<llvm::Type*> parameters,
                               HelperBody body);
  Value* callHelper(const Helper& helper, Values arguments, HelperBody body,
                    const llvm::Twine& resultName = "");

  // ---- parts.cpp: values in memory

  Value* temporary(const Type* type, const llvm::Twine& name);
  Value* operandAt(const Type* type, Value* address, const llvm::Twine& name = "value");
  void copyBytes(const Type* type, Value* to, Value* from);
  void clear(const Type* type, Value* address);
  Value* allocate(Value* size, const llvm::Twine& name);
  Value* sizeOf(const Type* type, Value* count);

  /// A field of a struct, a tuple or a header; or of `variant`, which the value must have.
  Value* part(const Type* type, Value* address, unsigned index, unsigned variant = 0);
  Value* tag(const Type* type, Value* operand);
  /// What a string, a closure or a boxed enum shares with its copies. It starts with a count.
  Value* sharedStorage(const Type* type, Value* address);
  Value* length(const Type* type, Value* address);
  Value* elements(const Type* type, Value* address);
  Value* headerField(const Type* type, Value* address, HeaderField field);
  void setHeader(const Type* type, Value* address, Value* data, Value* length, Value* third);
  Value* element(const Type* elementType, Value* elements, Value* index);

  /// Finds one and the same part in any value of a type, given the value's address.
  using PartFinder = llvm::function_ref<Value*(Value* whole)>;
  /// Emits `body` for each field, element, or part of the payload that the value at `address` has.
  void forEachPart(const Type* type, Value* address,
                   llvm::function_ref<void(const Type*, PartFinder)> body);
  void forEachVariant(const Type* type, Value* operand,
                      llvm::function_ref<void(unsigned variant)> body);

  Unit& unit;
  Layout& layout;
  const std::unique_ptr<VariableStore> variables;

private:
  llvm::Function* function_;
};

/// Collects the values with which paths come to a block, for a phi there.
class Junction {
public:
  Junction(Emitter& emitter, const llvm::Twine& name)
      : emitter_(emitter), block_(emitter.makeBlock(name)) {}

  /// For a branch that carries no value.
  BasicBlock* block() const { return block_; }
  /// Jumps here. `value` is null if the paths carry none.
  void arrive(Value* value);
  /// Goes on here, and gives the value; `type` is null if there is none.
  Value* start(llvm::Type* type, const llvm::Twine& name);

private:
  Emitter& emitter_;
  BasicBlock* block_;
  llvm::SmallVector<std::pair<Value*, BasicBlock*>> incoming_;
};

/// The entries of a map: an array in which those that were removed have the hash 0.
class MapEntries {
public:
  MapEntries(Emitter& emitter, const Type* map, Value* address);

  Value* slots() const { return slots_; }
  Value* at(Value* index) const { return emitter_.element(entry_, elements_, index); }
  Value* isLive(Value* entry) const;
  Value* key(Value* entry) const { return field(entry, "key"); }
  Value* value(Value* entry) const { return field(entry, "value"); }
  void forEach(llvm::function_ref<void(Value* key, Value* value)> body) const;

private:
  Value* field(Value* entry, llvm::StringRef name) const;

  Emitter& emitter_;
  const Type* entry_;
  Value* elements_;
  Value* slots_;
};

} // namespace sheer::lower
