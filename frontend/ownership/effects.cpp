#include "frontend/ownership/effects.h"

namespace sheer::ownership {

using typed::Effects;
using typed::Function;
using typed::Globals;

void EffectSolver::grow(Globals& set, llvm::ArrayRef<const typed::Variable*> globals) {
  for (const typed::Variable* global : globals) {
    if (set.insert(global)) {
      journal_.onUndo([&set] { set.pop_back(); });
      grown_.insert(&set);
    }
  }
}

void EffectSolver::include(Inclusion inclusion, const Globals& smaller) {
  journal_.push(inclusions_[&smaller], inclusion);
  grow(*inclusion.larger, smaller.getArrayRef());
}

void EffectSolver::include(Effects& larger, const Effects& smaller, Function* caller) {
  include({&larger.touched, caller}, smaller.touched);
  include({&larger.changed, caller}, smaller.changed);
}

Effects& EffectSolver::effectsOf(const Event& call) {
  if (call.function && !call.function->body && !call.function->isInLibrary())
    return ofC_;
  return call.function ? call.function->effects
                       : ofValues_[call.expr->as<typed::Call>()->callee->type];
}

void EffectSolver::add(const FlowGraph& graph) {
  Function& function = *graph.function;
  if (function.is(Function::Kind::TopLevel))
    return; // nothing calls it
  Effects& own = function.effects;
  if (function.valueType)
    include(ofValues_[function.valueType], own, nullptr);
  if (function.isCalledFromC)
    include(ofC_, own, nullptr);
  for (const Event& event : graph.events) {
    if (const typed::Variable* global = event.path.holder ? event.path.global() : nullptr) {
      grow(own.touched, global);
      grow(own.needed, global);
      if (event.changesPath())
        grow(own.changed, global);
    }
    if (event.function && function.callees.insert(event.function))
      include({&own.needed, nullptr}, event.function->effects.needed);
    if (event.kind == Event::Kind::Call)
      include(own, effectsOf(event), &function);
  }
}

void EffectSolver::addSuccessor(Function& old) {
  include(old.effects, old.successor->effects, nullptr);
}

llvm::SetVector<Function*> EffectSolver::solve() {
  llvm::SetVector<Function*> callers;
  while (!grown_.empty()) {
    const Globals* smaller = grown_.pop_back_val();
    for (auto [larger, caller] : inclusions_[smaller]) {
      grow(*larger, smaller->getArrayRef());
      if (caller)
        callers.insert(caller);
    }
  }
  return callers;
}

void EffectSolver::annotate(FlowGraph& graph) {
  for (Event& event : graph.events)
    if (event.kind == Event::Kind::Call)
      event.effects = &effectsOf(event);
}

} // namespace sheer::ownership
