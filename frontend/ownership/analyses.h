// The steps of the ownership stage that follow effects.h, in the order in which they run.
#pragma once

#include "frontend/ownership/flow_graph.h"
#include "frontend/source/diagnostics.h"

namespace sheer::ownership {

/// Reports top-level code that could reach a global before its initialiser has run.
void checkInitialisation(const FlowGraph& graph, Diagnostics& diagnostics);

/// Reports uses of what is lent, or arranges a run-time check where indices or keys decide.
void checkExclusivity(const FlowGraph& graph, Diagnostics& diagnostics);

/// Turns each borrow into a copy if what it borrows may change before its last use.
void settleBorrows(FlowGraph& graph);

/// Turns each copy into a move if its source is not used again.
void findMoves(std::deque<FlowGraph>& graphs);

/// Turns the copies in a temporary that is only read into views, where their sources stay as they
/// are.
void findViews(const FlowGraph& graph);

// ---- What those steps share

enum class Change : uint8_t {
  None,
  /// The value stays, and so does all that it owns, but its map may put it somewhere else.
  Address,
  Value,
};

/// What `event` may do to the storage at `path`, which is resolved.
Change changeBy(const Event& event, const Path& path);

/// The events on any way from `start` to one of `uses`.
llvm::DenseSet<EventId> eventsBetween(const FlowGraph& graph, EventId start,
                                      std::vector<EventId> uses);

} // namespace sheer::ownership
