// Finds the parameters and results of all functions together. A register is a parameter if it is
// live on entry, and a result if the function changes it and some caller reads it afterwards.
// Each of these facts can lead to more, in callers and in callees, so all grow until none changes.

#include "lift/translate/signature.h"

namespace sheer::lift {
namespace {

Parts merged(const Parts& left, const Parts& right) {
  return left | right;
}

int64_t merged(int64_t left, int64_t right) {
  return std::max(left, right);
}

bool merged(bool left, bool right) {
  return left || right;
}

Parts resultOf(llvm::StringRef prototype) {
  if (prototype.empty() || prototype.starts_with('v'))
    return prototype.empty() ? resultRegisters() : Parts();
  return partsOf(whole(prototype.starts_with('f') || prototype.starts_with('d') ? Xmm0 : Rax));
}

Parts liveBefore(const Effects& effects, const Parts& after) {
  Parts read = effects.read;
  if (effects.copied) {
    auto [to, from] = *effects.copied;
    Parts lanes = (after & partsOf(whole(to.number))) >> (4 * to.number);
    read &= ~(partsOf(whole(to.number)) | partsOf(whole(from.number))) | lanes << (4 * to.number) |
            lanes << (4 * from.number);
  }
  return (after & ~effects.written) | read;
}

} // namespace

Parts Routine::liveAfter(unsigned index) const {
  Parts live;
  for (unsigned next : function.successors(index))
    live |= liveBefore[next];
  return live;
}

template <typename Field>
void Program::grow(Interface& owner, Field& field, const Field& wanted) {
  if (Field larger = merged(field, wanted); larger == std::exchange(field, larger))
    return;
  unsettled_.insert_range(owner.callers);
  if (&owner == &anyTarget)
    unsettled_.insert_range(addressTaken_);
  else
    unsettled_.insert(static_cast<Routine*>(&owner));
}

void Program::settle(llvm::function_ref<void(Routine&)> update) {
  unsettled_.insert_range(llvm::make_pointer_range(routines));
  // In rounds, so that a caller of many is not done again for each of them.
  while (!unsettled_.empty())
    for (Routine* routine : unsettled_.takeVector())
      update(*routine);
}

void Program::findInterfaces() {
  anyTarget.changed = anyTarget.produced = scratchRegisters();
  anyTarget.parameters |= hasForeignTargets_ ? argumentRegisters() : Parts();
  anyTarget.isOpenEnded = anyTarget.isVariadic = hasForeignTargets_;
  for (Routine& routine : routines) {
    for (const Effects& effects : routine.effects)
      routine.changed |= effects.written;
    routine.changed = wholeRegisters(routine.changed) & scratchRegisters();
    // Nothing is known of one that cannot be lifted, but `--only` may want its callers.
    if (!routine.refusal.empty()) {
      routine.changed = scratchRegisters();
      routine.parameters = argumentRegisters();
    }
    routine.produced = routine.changed;
    seedInterface(routine);
  }
  settle([this](Routine& routine) { updateStackAndChanges(routine); });
  settle([this](Routine& routine) { updateLiveness(routine); });
  for (Routine& routine : routines)
    if (!routine.liveBefore.empty() && (routine.liveBefore[0] & partsOf({R10, 1})).any() &&
        routine.function.symbol.name.contains('.'))
      routine.refuse(0, "a nested function is not supported");
}

/// Of callers that we do not see, we guess that they take one result of each kind.
void Program::seedInterface(Routine& routine) const {
  bool isCalledUnseen =
      routine.isAddressTaken ||
      llvm::all_of(routine.callers, [&](Routine* caller) { return caller == &routine; });
  if (routine.function.symbol.name == "main")
    routine.results = partsOf({Rax, 4});
  else if (isCalledUnseen || (hasForeignTargets_ && routine.function.symbol.isGlobal))
    routine.results = partsOf(whole(Rax)) |
                      (routine.isAddressTaken ? Parts() : routine.changed & partsOf({Xmm0, 8}));
  if (routine.isOpenEnded && routine.callers.empty() && routine.function.symbol.name != "main")
    routine.stackWords = std::max(routine.stackWords, mostUnknownWords * hasForeignTargets_);
}

void Program::updateStackAndChanges(Routine& routine) {
  for (auto& [index, call] : routine.calls) {
    Interface* callee = call.callee;
    bool isOpenEnded = call.prototype.empty() && (!callee || callee->isOpenEnded);
    if (call.isTail || routine.function.steps[index].fallsThrough) {
      grow(routine, routine.changed, callee ? callee->changed : scratchRegisters());
      grow(routine, routine.produced, callee ? callee->produced : resultOf(call.prototype));
    }
    // A tail call passes on the words that this function was passed.
    if (call.isTail) {
      grow(routine, routine.isOpenEnded, isOpenEnded);
      if (!isOpenEnded)
        grow(routine, routine.stackWords,
             callee && call.prototype.empty() ? callee->stackWords : call.stackWords);
      call.stackWords = routine.stackWords;
    }
    if (callee && callee->isOpenEnded)
      grow(*callee, callee->stackWords, call.stackWords);
  }
  if (!routine.isAddressTaken)
    return;
  grow(anyTarget, anyTarget.isOpenEnded, routine.isOpenEnded);
  grow(anyTarget, anyTarget.stackWords, routine.stackWords);
  grow(routine, routine.stackWords, routine.isOpenEnded ? anyTarget.stackWords : 0);
}

Parts Program::liveBeforeCall(const Call& call, const Parts& after) {
  if (!call.callee)
    return (after & ~scratchRegisters()) | call.registers;
  grow(*call.callee, call.callee->results, after & call.callee->produced & resultRegisters());
  return (after & ~call.callee->changed) | (call.callee->parameters & call.registers);
}

void Program::updateLiveness(Routine& routine) {
  const Function& function = routine.function;
  routine.results &= routine.produced | (function.symbol.name == "main" ? ~Parts() : Parts());
  for (bool isGrowing = true; std::exchange(isGrowing, false);) {
    for (unsigned index = function.code.size(); index-- > 0;) {
      if (!function.steps[index].facts)
        continue;
      Parts live = function.code[index].flow == Instruction::Flow::Return
                       ? routine.results
                       : routine.liveAfter(index);
      if (auto call = routine.calls.find(index); call != routine.calls.end())
        live = call->second.isTail ? live | liveBeforeCall(call->second, routine.results)
                                   : liveBeforeCall(call->second, live);
      live = liveBefore(routine.effects[index], live);
      isGrowing |= live != std::exchange(routine.liveBefore[index], live);
    }
  }
  if (!routine.liveBefore.empty())
    grow(routine, routine.parameters, routine.liveBefore[0] & argumentRegisters());
  if (!routine.isAddressTaken)
    return;
  grow(anyTarget, anyTarget.parameters, routine.parameters);
  grow(routine, routine.results, anyTarget.results & routine.produced);
}

} // namespace sheer::lift
