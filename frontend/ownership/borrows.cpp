// A borrow stands in for a copy. Nobody can tell the two apart unless the source changes while the
// borrow is still needed, so each borrow is traced from its uses back to its start, to look for
// that.

#include "frontend/ownership/analyses.h"

namespace sheer::ownership {
namespace {

bool mayChange(const Event& event, const Path& borrowed) {
  if (event.kind == Event::Kind::Call)
    return borrowed.global() && event.effects->changed.contains(borrowed.global());
  if (!event.changesPath())
    return false;
  Overlap overlap = overlapOf(event.path.resolved(), borrowed);
  return overlap.isPossible || overlap.sharesMap || overlap.sharesBox;
}

bool changesWhileInUse(const FlowGraph& graph, const Holder& borrow) {
  Path borrowed = borrow.source->resolved();
  llvm::DenseSet<EventId> seen{borrow.start};
  for (std::vector<EventId> toVisit = borrow.uses; !toVisit.empty();) {
    EventId id = toVisit.back();
    toVisit.pop_back();
    if (!seen.insert(id).second)
      continue;
    if (mayChange(graph.events[id], borrowed))
      return true;
    llvm::append_range(toVisit, graph.events[id].previous);
  }
  return false;
}

} // namespace

void settleBorrows(FlowGraph& graph) {
  // The latest first: a borrow of a borrow keeps the earlier one in use, unless it becomes a copy.
  for (Holder& holder : llvm::reverse(graph.holders)) {
    if (!holder.source || !holder.access->is(typed::Access::Mode::Borrow))
      continue;
    if (changesWhileInUse(graph, holder)) {
      holder.access->as<typed::Access>()->mode = typed::Access::Mode::Copy;
      holder.source.reset();
    } else if (holder.source->holder->isBorrow()) {
      llvm::append_range(holder.source->holder->uses, holder.uses);
    }
  }
}

} // namespace sheer::ownership
