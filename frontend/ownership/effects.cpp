// Which globals can a call touch? Those that the callee names, and those that its callees can
// touch. A call of a function value counts as a call of every function value of that type.

#include "frontend/ownership/analyses.h"

#include <llvm/ADT/MapVector.h>

namespace sheer::ownership {

using typed::Effects;
using typed::Globals;

namespace {

/// Sets of globals, some of which must include others.
class Inclusions {
public:
  void require(Globals& larger, const Globals& smaller) {
    includedBy_[&smaller].push_back(&larger);
  }

  void solve() {
    llvm::SetVector<const Globals*> grown;
    grown.insert_range(includedBy_.keys());
    while (!grown.empty()) {
      const Globals* smaller = grown.pop_back_val();
      for (Globals* larger : includedBy_.lookup(smaller))
        if (larger != smaller && larger->set_union(*smaller))
          grown.insert(larger);
    }
  }

private:
  llvm::MapVector<const Globals*, std::vector<Globals*>> includedBy_;
};

} // namespace

void findEffects(std::deque<FlowGraph>& graphs, EffectsOfValues& ofValues) {
  Inclusions inclusions;
  auto includeCall = [&](Effects& caller, const Effects& callee) {
    inclusions.require(caller.touched, callee.touched);
    inclusions.require(caller.changed, callee.changed);
  };

  for (FlowGraph& graph : graphs) {
    Effects& own = graph.function->effects;
    if (const Type* type = graph.function->valueType)
      includeCall(ofValues[type], own);
    for (Event& event : graph.events) {
      if (const typed::Variable* global = event.path.holder ? event.path.global() : nullptr) {
        own.touched.insert(global);
        own.needed.insert(global);
        if (event.changesPath())
          own.changed.insert(global);
      }
      if (event.function)
        inclusions.require(own.needed, event.function->effects.needed);
      if (event.kind == Event::Kind::Call) {
        event.effects = event.function ? &event.function->effects
                                       : &ofValues[event.expr->as<typed::Call>()->callee->type];
        includeCall(own, *event.effects);
      }
    }
  }
  inclusions.solve();
}

/// A global is initialised by a top-level statement, outside any loop or branch. So it has its
/// value at exactly those events that come after that one.
void checkInitialisation(const FlowGraph& graph, Diagnostics& diagnostics) {
  llvm::DenseSet<const typed::Variable*> laterGlobals;
  for (const Event& event : llvm::reverse(graph.events)) {
    if (event.kind == Event::Kind::Initialise)
      laterGlobals.insert(event.path.global());
    if (!event.function || laterGlobals.empty())
      continue;
    for (const typed::Variable* global : event.function->effects.needed)
      if (laterGlobals.contains(global))
        diagnostics.report(event.expr->span, Message::NotInitialised, global->name)
            .label(global->span, "it gets its value here");
  }
}

} // namespace sheer::ownership
