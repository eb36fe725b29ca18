#include "frontend/ownership/flow_builder.h"

namespace sheer::ownership {

void buildFlowGraph(FlowGraph& graph) {
  FlowBuilder(graph).build();
}

void FlowBuilder::build() {
  add({Event::Kind::Point});
  visit(graph_.function->body);
  add({Event::Kind::Exit});
}

EventId FlowBuilder::add(Event event) {
  EventId id = graph_.events.size();
  event.loans = loans_;
  event.loop = loopRange_;
  if (event.kind == Event::Kind::Read)
    event.path.holder->uses.push_back(id);
  graph_.events.push_back(std::move(event));
  link(frontier_, id);
  frontier_ = {id};
  return id;
}

void FlowBuilder::link(const Frontier& from, EventId to) {
  for (EventId source : from) {
    graph_.events[source].next.push_back(to);
    graph_.events[to].previous.push_back(source);
  }
}

void FlowBuilder::merge(const Frontier& other) {
  if (frontier_ == other || other.empty())
    return;
  llvm::append_range(frontier_, other);
  add({Event::Kind::Point});
}

Holder* FlowBuilder::makeHolder(Holder holder) {
  holder.start = graph_.events.size() - 1;
  return &graph_.holders.emplace_back(std::move(holder));
}

/// Parameters, captures, globals and scalars hold their own values; `bind` has seen to the rest.
Path FlowBuilder::pathOf(typed::Variable* variable) {
  Path& path = paths_[variable];
  if (!path.holder)
    path.holder = &graph_.holders.emplace_back(Holder{variable});
  return path;
}

void FlowBuilder::read(Holder* holder) {
  if (holder)
    add({.kind = Event::Kind::Read, .path = {holder}});
}

void FlowBuilder::beginLoan(Holder* holder, bool isFrozen) {
  if (holder && holder->access && holder->access->isLent())
    loans_ = &graph_.loans.emplace_back(holder, loans_, isFrozen);
}

} // namespace sheer::ownership
