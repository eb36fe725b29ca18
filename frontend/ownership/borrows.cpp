// A borrow stands in for a copy. Nobody can tell the two apart unless the source changes while the
// borrow is still needed, so each borrow is traced from its uses back to its start, to look for
// that.

#include "frontend/ownership/analyses.h"

namespace sheer::ownership {

Change changeBy(const Event& event, const Path& path) {
  if (event.kind == Event::Kind::Call)
    return path.global() && event.effects->changed.contains(path.global()) ? Change::Value
                                                                           : Change::None;
  if (!event.changesPath())
    return Change::None;
  Overlap overlap = overlapOf(event.path.resolved(), path);
  return overlap.isPossible || overlap.sharesBox ? Change::Value
         : overlap.sharesMap                     ? Change::Address
                                                 : Change::None;
}

llvm::DenseSet<EventId> eventsBetween(const FlowGraph& graph, EventId start,
                                      std::vector<EventId> uses) {
  llvm::DenseSet<EventId> between;
  while (!uses.empty()) {
    EventId id = uses.back();
    uses.pop_back();
    if (id != start && between.insert(id).second)
      llvm::append_range(uses, graph.events[id].previous);
  }
  return between;
}

void settleBorrows(FlowGraph& graph) {
  // The latest first: a borrow of a borrow keeps the earlier one in use, unless it becomes a copy.
  for (Holder& holder : llvm::reverse(graph.holders)) {
    if (!holder.source.holder || !holder.access->is(typed::Access::Mode::Borrow))
      continue;
    Path borrowed = holder.source.resolved();
    Change change = Change::None;
    for (EventId id : eventsBetween(graph, holder.start, holder.uses))
      change = std::max(change, changeBy(graph.events[id], borrowed));

    auto& access = *holder.access->as<typed::Access>();
    access.mayRelocate = change == Change::Address;
    if (change == Change::Value) {
      access.mode = typed::Access::Mode::Copy;
      holder.source = {};
    } else if (!holder.source.holder->variable) {
      llvm::append_range(holder.source.holder->uses, holder.uses);
    }
  }
}

} // namespace sheer::ownership
