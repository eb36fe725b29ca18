// The steps of the ownership stage, in the order in which they run.
#pragma once

#include "frontend/ownership/flow_graph.h"
#include "frontend/source/diagnostics.h"

namespace sheer::ownership {

/// For each function type, what a call of a value of that type can do.
using EffectsOfValues = std::map<const Type*, typed::Effects>;

/// Works out which globals each function, and each call, may touch.
void findEffects(std::deque<FlowGraph>& graphs, EffectsOfValues& ofValues);

/// Reports top-level code that could reach a global before its initialiser has run.
void checkInitialisation(const FlowGraph& graph, Diagnostics& diagnostics);

/// Reports uses of what is lent, or arranges a run-time check where indices or keys decide.
void checkExclusivity(const FlowGraph& graph, Diagnostics& diagnostics);

/// Turns each borrow into a copy if what it borrows may change before its last use.
void settleBorrows(FlowGraph& graph);

/// Turns each copy into a move if its source is not used again.
void findMoves(std::deque<FlowGraph>& graphs);

} // namespace sheer::ownership
