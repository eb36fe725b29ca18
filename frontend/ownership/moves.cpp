// A copy whose source is never read again can take the source's memory instead. From each copy,
// this follows control forward until the source is read (a copy), or is overwritten or gone (a
// move).
//
// A parameter belongs to the caller, so a callee that could move it gets a flag with it, by which
// each caller says whether it is done with the argument.

#include "frontend/ownership/analyses.h"

namespace sheer::ownership {

using typed::Access;
using typed::Step;
using typed::Variable;

namespace {

/// Whether the storage is the function's to empty: not shared, and not just a view.
bool canMoveFrom(const Path& path, const typed::Function& function) {
  const Variable* root = path.holder->variable;
  if (path.holder->isForeign || (root && root->kind == Variable::Kind::Capture))
    return false;
  // A caller may be borrowing the global, unless it knows that this call changes it.
  if (root && root->isGlobal && !function.is(typed::Function::Kind::TopLevel) &&
      !function.effects.changed.contains(root))
    return false;
  return llvm::none_of(path.steps, [](const Step* step) {
    if (step->kind == Step::Kind::Unknown)
      return step->container->is(TypeKind::Map) ||
             step->container->find(std::mem_fn(&Type::isBoxed));
    return step->kind == Step::Kind::Slice || step->kind == Step::Kind::Entry ||
           step->container->isBoxed();
  });
}

/// The parameter that `path` is a part of, or null.
Variable* parameterOf(const Path& path) {
  Variable* root = path.holder->variable;
  return root && root->kind == Variable::Kind::Parameter ? root : nullptr;
}

class Liveness {
public:
  explicit Liveness(const FlowGraph& graph) : function_(*graph.function), events_(graph.events) {
    for (auto [id, event] : llvm::enumerate(events_)) {
      paths_.push_back(event.path.holder ? event.path.resolved() : Path());
      if (const Holder* root = paths_.back().holder)
        lastEvents_[root] = std::max<EventId>(lastEvents_[root], lastChanceToRepeat(id, *root));
    }
  }

  /// Whether `path` can be emptied after the event `from`. Reads through `exempt` do not count.
  bool canTake(const Path& path, EventId from, const Holder* exempt = nullptr) const {
    if (!canMoveFrom(path, function_))
      return false;
    const Variable* root = path.holder->variable;
    bool outlivesCall = root && (root->isGlobal || root->isLent());
    EventId last = outlivesCall ? events_.size() : lastEvents_.lookup(path.holder);

    llvm::DenseSet<EventId> seen;
    for (auto toVisit = llvm::to_vector<16>(events_[from].next); !toVisit.empty();) {
      EventId id = toVisit.pop_back_val();
      // Before its start, a local is reached only by being declared anew.
      if (id > last || (!root && id <= path.holder->start) || !seen.insert(id).second)
        continue;
      const Event& event = events_[id];
      if (event.kind == Event::Kind::Overwrite && covers(paths_[id], path))
        continue;
      if ((event.kind == Event::Kind::Exit && outlivesCall) ||
          (event.kind == Event::Kind::Call && root && event.effects->touched.contains(root)) ||
          (event.path.holder != exempt && overlapOf(paths_[id], path).isPossible))
        return false;
      llvm::append_range(toVisit, event.next);
    }
    return true;
  }

private:
  /// The last event from which control can come back to `id` while `root` lives.
  EventId lastChanceToRepeat(EventId id, const Holder& root) const {
    for (const LoopRange* loop = events_[id].loop; loop && loop->first > root.start;
         loop = loop->outer)
      id = loop->last;
    return id;
  }

  const typed::Function& function_;
  const std::vector<Event>& events_;
  std::vector<Path> paths_;
  llvm::DenseMap<const Holder*, EventId> lastEvents_;
};

/// Finds the parameters that take their arguments: by a move, or by passing them to one that does.
class Takers {
public:
  void take(Access& access, Access::Mode mode, Variable* fromParameter) {
    access.mode = mode;
    access.takenParameter = fromParameter;
    if (!fromParameter || std::exchange(fromParameter->mayTakeArgument, true))
      return;
    for (auto [argument, source] : offers_.lookup(fromParameter))
      take(*argument, Access::Mode::Give, source);
  }

  void offer(Access& argument, Variable* fromParameter, const Variable* toParameter) {
    if (!toParameter || toParameter->mayTakeArgument)
      take(argument, Access::Mode::Give, fromParameter);
    else
      offers_[toParameter].emplace_back(&argument, fromParameter);
  }

private:
  llvm::DenseMap<const Variable*, std::vector<std::pair<Access*, Variable*>>> offers_;
};

} // namespace

void findMoves(std::deque<FlowGraph>& graphs) {
  Takers takers;
  for (const FlowGraph& graph : graphs) {
    Liveness liveness(graph);
    for (auto [id, event] : llvm::enumerate(graph.events)) {
      if (event.kind != Event::Kind::Read || !event.expr || !event.expr->is(Access::Mode::Copy) ||
          !event.expr->type->ownsMemory())
        continue;
      if (Path path = event.path.resolved(); liveness.canTake(path, id))
        takers.take(*event.expr->as<Access>(), Access::Mode::Move, parameterOf(path));
    }
    for (const auto& [argument, parameter, ready] : graph.offers) {
      if (!argument->source.holder || !argument->access->type->ownsMemory())
        continue;
      if (Path path = argument->source.resolved(); liveness.canTake(path, ready, argument))
        takers.offer(*argument->access->as<Access>(), parameterOf(path), parameter);
    }
  }
}

} // namespace sheer::ownership
