// `f(some(xs))`, `f(a ?? [])` and `match (a, b)` put a value together from variables, only to read
// it. The arrays in such a temporary need not be copies: they can be views of the originals, as
// slices are, if those neither change nor move while it lasts.

#include "frontend/ownership/analyses.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace sheer::ownership {

using typed::Access;
using typed::Expr;

namespace {

/// The copies that end up in the value of `expr` itself, rather than on the heap.
void findCopies(Expr* expr, llvm::SmallPtrSetImpl<const Expr*>& copies) {
  if (!expr || !expr->type->ownsMemory())
    return;
  typed::Exprs parts;
  if (expr->is(Access::Mode::Copy))
    copies.insert(expr);
  else if (const auto* whole = expr->as<typed::Construct>();
           whole && !expr->type->isBoxed() && !expr->type->is(TypeKind::Array))
    parts = whole->parts;
  else if (const auto* branch = expr->as<typed::If>())
    parts = {branch->then, branch->otherwise};
  else if (const auto* match = expr->as<typed::Match>())
    for (const typed::Match::Arm& arm : match->arms)
      parts.push_back(arm.body);
  for (Expr* part : parts)
    findCopies(part, copies);
}

bool isEmptiedBy(const Event& event) {
  return event.expr && (event.expr->is(Access::Mode::Move) || event.expr->is(Access::Mode::Give));
}

bool staysPut(const FlowGraph& graph, const Path& source, const llvm::DenseSet<EventId>& during) {
  auto overlaps = [&](const Path& path) { return overlapOf(path.resolved(), source).isPossible; };
  return llvm::none_of(during, [&](EventId id) {
    const Event& event = graph.events[id];
    // A borrow is read again after its call, which is when a callee may have taken it.
    const Holder* through = event.path.holder;
    bool isGiven = through && through->access && through->access->is(Access::Mode::Give);
    return changeBy(event, source) == Change::Value ||
           ((isEmptiedBy(event) || isGiven) && overlaps(event.path));
  });
}

} // namespace

void findViews(const FlowGraph& graph) {
  llvm::DenseSet<const Holder*> changed;
  for (const Event& event : graph.events)
    if (event.changesPath() || isEmptiedBy(event))
      changed.insert(event.path.resolved().holder);

  for (const auto& [expr, holder, first, parameter] : graph.temporaries) {
    llvm::SmallPtrSet<const Expr*, 4> copies;
    if (!changed.contains(holder) && !(parameter && parameter->mayTakeArgument))
      findCopies(expr, copies);
    if (copies.empty())
      continue;
    llvm::DenseSet<EventId> during = eventsBetween(graph, first, holder->uses);
    for (EventId id = first; id <= holder->start; ++id) {
      const Event& event = graph.events[id];
      if (!copies.contains(event.expr))
        continue;
      Path source = event.path.resolved();
      bool isOlder = source.holder->variable || source.holder->start < first;
      if (isOlder && !source.holder->isForeign && staysPut(graph, source, during)) {
        event.expr->as<Access>()->mode = Access::Mode::View;
        expr->holdsViews = true;
      }
    }
  }
}

} // namespace sheer::ownership
