// Which globals can a call touch? Those that the callee names, and those that its callees can
// touch. A call of a function value counts as a call of every function value of that type, and
// a call of C as one of every function that C can call.
#pragma once

#include "frontend/check/journal.h"
#include "frontend/ownership/flow_graph.h"

#include <map>

namespace sheer::ownership {

/// Sets of globals, some of which must include others. More of both can be added at any time.
class EffectSolver {
public:
  explicit EffectSolver(Journal& journal) : journal_(journal) {}

  /// Adds what the function of `graph` does itself, and what it calls.
  void add(const FlowGraph& graph);
  /// From now on a call of `old` may be one of its successor.
  void addSuccessor(typed::Function& old);
  /// Completes the sets. Gives the functions that have a call whose effects have grown.
  llvm::SetVector<typed::Function*> solve();
  /// Points each call in `graph` at its effects.
  void annotate(FlowGraph& graph);

private:
  struct Inclusion {
    typed::Globals* larger;
    typed::Function* caller;
  };

  typed::Effects& effectsOf(const Event& call);
  void include(typed::Effects& larger, const typed::Effects& smaller, typed::Function* caller);
  void include(Inclusion inclusion, const typed::Globals& smaller);
  void grow(typed::Globals& set, llvm::ArrayRef<const typed::Variable*> globals);

  Journal& journal_;
  std::map<const Type*, typed::Effects> ofValues_;
  typed::Effects ofC_;
  std::map<const typed::Globals*, std::vector<Inclusion>> inclusions_;
  llvm::SetVector<const typed::Globals*> grown_;
};

} // namespace sheer::ownership
