// Lowers the typed tree of one function.
//
// `emit(expr, destination)` gives the value of a scalar; anything else it builds at `destination`,
// which holds no value yet. What must be dropped later goes on a stack of clean-ups, which is
// unwound at the end of each expression and block, and by each jump out of one.
#pragma once

#include "codegen/lower/checks.h"
#include "codegen/lower/convention.h"
#include "codegen/lower/lifetimes.h"

namespace sheer::lower {

class FunctionLowering : private Emitter {
public:
  FunctionLowering(Unit& unit, const typed::Function& function)
      : Emitter(unit, unit.function(function)), source_(function) {}

  void lower();

private:
  using Expr = typed::Expr;
  using Variable = typed::Variable;

  /// An expression being lowered, and where it is to be built if it is not a scalar.
  struct Target {
    const Expr& expr;
    Value* destination;
  };

  /// A value to drop; or, with a `home`, an entry that was taken out of its map and has to go back.
  struct Cleanup {
    const Type* type;
    Value* address;
    const typed::Access* home = nullptr;
    Value* root = nullptr;
  };

  struct Loop {
    BasicBlock* next;
    BasicBlock* end;
    size_t cleanups;
  };

  // ---- function_lowering.cpp: the frame, variables and clean-ups
  void receiveArguments();
  void receiveCaptures(Value* environment);
  Value* emit(const Expr& expr, Value* destination);
  Value* scalar(const Expr& expr) { return emit(expr, nullptr); }
  void store(const Expr& expr, Value* address);
  /// A value of its own in a new temporary, which the current scope will drop.
  Value* materialise(const Expr& expr, const llvm::Twine& name = "temporary");
  /// A scalar, or the address of a value that is only to be read.
  Value* operand(const Expr& expr);
  void defineScalar(const Variable& variable, Value* value, bool mayBeRedefined = false);
  void nameAfter(const Variable& variable, const Expr& source, Value* value);
  void dropLater(const Type* type, Value* address);
  /// Emits the clean-ups above `depth`, for a jump; `closeScope` also forgets them.
  void unwindTo(size_t depth);
  void closeScope(size_t depth);
  Value* site(Span span);
  void locate(Span span);
  bool isDebugged() const { return scope_ && unit.options.isDebugged; }
  /// Tells a debugger of `variable`, which has just got its first value.
  void describe(const Variable& variable);
  void describeGlobals();
  llvm::Type* scalarType(const Expr& expr) {
    return expr.type->isScalar() ? layout.inRegister(expr.type) : nullptr;
  }

  // ---- places.cpp
  struct Place {
    Value* address;
    /// The alias tag of a scalar there, if it has one.
    llvm::MDNode* tag = nullptr;
  };
  /// Evaluates the root of a place, which it gives, and its indices and keys, which it remembers.
  Value* prepare(const typed::Access& access);
  Place lookUp(const typed::Access& access, Value* root);
  Place takeStep(const typed::Step& step, Place place, const typed::Access& access);
  Value* unwrap(const typed::Step& step, Value* address, bool isWritten);
  Value* slice(const typed::Step& step, Value* address);
  void checkOverlap(const typed::OverlapCheck& check, Span span);
  Value* load(const Type* type, Place place, const llvm::Twine& name);
  Value* lower(const typed::Access& access, Target target);
  Value* lower(const typed::Assign& assign, Target target);
  Value* updated(const typed::Assign& assign, llvm::function_ref<Value*()> old, Value* value);

  // ---- values.cpp
  Value* lower(const typed::Blank& blank, Target target);
  Value* lower(const typed::Constant& constant, Target target);
  Value* lower(const typed::Construct& construct, Target target);
  void buildParts(const typed::Exprs& parts, llvm::function_ref<Value*(unsigned index)> addressOf);
  /// Builds `parts` in a temporary of `type`, so that an early exit leaves nothing on the heap.
  Value* buildOnStack(llvm::Type* type, const typed::Exprs& parts, unsigned firstField = 0);
  Value* moveToHeap(llvm::Type* type, Value* temporary, const llvm::Twine& name);
  Value* lower(const typed::Repeat& repeat, Target target);
  Value* lower(const typed::Closure& closure, Target target);

  // ---- operators.cpp
  Value* lower(const typed::Unary& unary, Target target);
  Value* lower(const typed::Binary& binary, Target target);
  Value* lowerShortCircuit(const typed::Binary& binary);
  Value* applyOperator(BinaryOp op, Span opSpan, const Type* type, Value* left,
                       const Expr& rightExpr, Value* right);
  Value* lower(const typed::Convert& convert, Target target);
  Value* lower(const typed::Intrinsic& intrinsic, Target target);

  // ---- vectors.cpp
  Value* buildVector(const typed::Construct& construct, const Type* type);
  Value* readLane(const typed::Access& access);
  void assignLane(const typed::Assign& assign);
  /// The vector that the lane `access` is in. `place` is where `lookUp` found it.
  Value* vectorAround(const typed::Access& access, Place place);
  Value* laneIndex(const typed::Step& step, Value* index);
  Value* lower(const typed::VectorMethod& method, Target target);
  /// The part of the array at `address` that the vector of a `load` or a `store` covers.
  Place lanesIn(const typed::VectorMethod& method, const Type* vector, Value* address,
                Value* index);

  // ---- calls.cpp
  using Argument = Convention::Argument;
  Value* lower(const typed::Call& call, Target target);
  std::vector<Argument> evaluateArguments(const typed::Exprs& arguments);
  Value* mayTake(const Expr& argument);
  Value* whileListed(Span span, llvm::function_ref<Value*(Value* position)> call);
  Value* emitCall(const Convention& convention, Value* code, Value* environment,
                  llvm::ArrayRef<Argument> arguments, Span span, Value* destination);

  // ---- c_calls.cpp
  Value* callC(const typed::Call& call, llvm::ArrayRef<Argument> arguments, Value* destination);
  Value* toC(const Expr& argument, Value* operand, bool isVariadic);

  // ---- printing.cpp
  Value* lower(const typed::Format& format, Target target);
  std::vector<Value*> evaluatePieces(const typed::Format& format);
  void print(const typed::Format& format, Values operands);
  void append(const typed::Format& format, Values operands, Value* string);

  // ---- branches.cpp
  Value* lower(const typed::Block& block, Target target);
  Value* lower(const typed::If& branch, Target target);
  void branchOn(const Expr& condition, BasicBlock* ifTrue, BasicBlock* ifFalse);
  Value* lower(const typed::Return& leave, Target target);

  // ---- patterns.cpp
  /// What a pattern looks at: the address of a value, or a scalar itself.
  struct Subject {
    Value* value;
    bool isAddress;
    /// Set if the subject was taken out of a map.
    std::optional<Cleanup> putBack;
  };
  Subject evaluateSubject(const Expr& expr, const llvm::Twine& name);
  Value* subjectOperand(const Type* type, const Subject& subject,
                        const llvm::Twine& name = "value");
  /// Goes on, with the pattern's names bound, if `subject` matches; else goes to `otherwise`.
  void test(const typed::Pattern& pattern, const Subject& subject, BasicBlock* otherwise);
  void testParts(const typed::Pattern& pattern, const Subject& subject, BasicBlock* otherwise);
  void testValue(const typed::Pattern& pattern, const Subject& subject, BasicBlock* otherwise);
  void testChoices(const typed::Pattern& pattern, const Subject& subject, BasicBlock* otherwise);
  void bind(const Variable& variable, const Subject& subject);
  void bindAlways(const typed::Pattern& pattern, const Subject& subject);
  Value* lower(const typed::Let& let, Target target);

  // ---- matches.cpp
  using Arms = llvm::ArrayRef<typed::Match::Arm>;
  Value* lower(const typed::Match& match, Target target);
  void lowerSwitch(Arms arms, const Subject& subject, BasicBlock* otherwise, Junction& end,
                   Value* destination);
  void lowerArm(const typed::Match::Arm& arm, const Subject& subject, BasicBlock* otherwise,
                Junction& end, Value* destination);

  // ---- loops.cpp
  Value* lower(const typed::While& loop, Target target);
  Value* lower(const typed::ForRange& loop, Target target);
  void lowerCountingLoop(const typed::ForRange& loop, const Expr& expr, Value* to, int direction);
  void lowerSteppingLoop(const typed::ForRange& loop, const Expr& expr, Value* to, Value* step);
  Value* lower(const typed::ForEach& loop, Target target);
  void lowerLoopBody(const Expr& loop, const Expr& body, BasicBlock* next, BasicBlock* end);
  /// Goes on in `next` if some `continue` leads there, and else where the body ended.
  void continueIn(BasicBlock* next);
  void closeLoop(BasicBlock* head, BasicBlock* end);
  Value* lower(const typed::Jump& leave, Target target);

  const typed::Function& source_;
  /// Null if instructions get no lines.
  llvm::DILocalScope* scope_ = nullptr;
  Value* callRecord_ = nullptr;
  Value* resultAddress_ = nullptr;
  /// Whether a `return` is building its value there right now.
  bool isBuildingResult_ = false;
  Value* siteArgument_ = nullptr;
  /// Whether the pattern being tested is one of several choices, each of which binds its names.
  bool isInChoice_ = false;

  /// Each local variable is in one of these two.
  llvm::DenseMap<const Variable*, VariableStore::Id> stored_;
  llvm::DenseMap<const Variable*, Value*> addresses_;
  llvm::DenseMap<const Variable*, Value*> mayTakeFlags_;
  /// The indices and keys that `prepare` has evaluated.
  llvm::DenseMap<const Expr*, Value*> prepared_;
  std::vector<Cleanup> cleanups_;
  llvm::DenseMap<const Expr*, Loop> loops_;
};

} // namespace sheer::lower
