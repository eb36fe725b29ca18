// What is learnt about all the functions of a binary before any is translated.
#pragma once

#include "lift/semantics/cpu.h"

#include <llvm/ADT/SetVector.h>

#include <deque>
#include <unordered_map>

namespace sheer::lift {

struct Routine;

/// What the callers of a function, and the function itself, have to agree on.
struct Interface {
  Parts parameters;
  Parts results;
  /// The registers that a call may change. gcc keeps values in the others, even in scratch ones.
  Parts changed;
  /// Those of them that it may leave something of use in.
  Parts produced;
  /// Of 8 bytes each, above the return address.
  int64_t stackWords = 0;
  /// Whether it has a pointer to those, so that only its callers know how many there are.
  bool isOpenEnded = false;
  /// Whether it may be a variadic function of a library, which reads `al`.
  bool isVariadic = false;
  std::vector<Routine*> callers;
};

/// A call, or a jump to another function.
struct Call {
  /// Null for a function of a library.
  Interface* callee = nullptr;
  /// In the letters of libc.h, with those of a constant format filled in. Empty if not known.
  std::string prototype;
  /// The most that it can be passing.
  Parts registers;
  int64_t stackWords = 0;
  bool isTail = false;
};

struct Routine : Interface {
  explicit Routine(const Binary& binary, const Symbol& symbol) : function(binary, symbol) {}

  Function function;
  /// By step, as are the next two.
  std::vector<Effects> effects;
  std::vector<Parts> liveBefore;
  std::map<unsigned, Call> calls;

  /// How far below the return address its frame reaches.
  int64_t frameBytes = 0;
  /// Whether `rsp` moves by amounts that are known only when it runs.
  bool hasDynamicFrame = false;
  bool isAddressTaken = false;
  /// Empty if it can be lifted.
  std::string refusal;

  /// What is still to be read after a step, if that goes on in this function.
  Parts liveAfter(unsigned index) const;
  /// Keeps the first reason only.
  void refuse(unsigned index, const std::string& reason);
};

/// The most words that a function of a library is passed on the stack, if its prototype is not
/// known.
constexpr int64_t mostUnknownWords = 32;

class Program {
public:
  explicit Program(const Binary& binary);

  /// Null if it is not one that we lift.
  Routine* routineAt(uint64_t address) const {
    auto found = byAddress_.find(address);
    return found == byAddress_.end() ? nullptr : found->second;
  }

  const Binary& binary;
  std::deque<Routine> routines;
  /// Stands for all that a function pointer may lead to.
  Interface anyTarget;

private:
  // ---- survey.cpp
  void survey(Routine& routine);
  void surveyStep(Routine& routine, unsigned index, Cpu& cpu);
  Call describeCall(const Routine& routine, unsigned index);
  void noteAddress(uint64_t address);

  // ---- interfaces.cpp
  void findInterfaces();
  void seedInterface(Routine& routine) const;
  /// Repeats `update` until it changes no interface.
  void settle(llvm::function_ref<void(Routine&)> update);
  template <typename Field>
  void grow(Interface& owner, Field& field, const Field& wanted);
  void updateStackAndChanges(Routine& routine);
  void updateLiveness(Routine& routine);
  Parts liveBeforeCall(const Call& call, const Parts& after);

  std::unordered_map<uint64_t, Routine*> byAddress_;
  llvm::LLVMContext scratch_;
  llvm::SetVector<Routine*> unsettled_;
  std::vector<Routine*> addressTaken_;
  /// Whether a function pointer may lead to code that we do not see.
  bool hasForeignTargets_ = false;
  bool hasThreads_ = false;
};

} // namespace sheer::lift
