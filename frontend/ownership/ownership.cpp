#include "frontend/ownership/ownership.h"

#include "frontend/ownership/analyses.h"
#include "frontend/source/stages.h"

namespace sheer::ownership {

std::optional<CheckedProgram> Analyser::analyse(Program program) {
  if (diagnostics_.hasErrors())
    return std::nullopt;
  StageTimer timer(Stage::Ownership);
  std::deque<FlowGraph> graphs;
  for (typed::Function* function : program.functions) {
    if (function->body) {
      WorkingOn working(function->name, function->span);
      buildFlowGraph(graphs.emplace_back(function));
      effects_.add(graphs.back());
    }
  }
  for (typed::Function* old : program.superseded)
    effects_.addSuccessor(*old);
  llvm::SetVector<typed::Function*> affected = effects_.solve();

  for (FlowGraph& graph : graphs) {
    WorkingOn working(graph.function->name, graph.function->span);
    effects_.annotate(graph);
    checkInitialisation(graph, diagnostics_);
    checkExclusivity(graph, diagnostics_);
    settleBorrows(graph);
  }
  findMoves(graphs);
  llvm::for_each(graphs, findViews);

  affected.set_subtract(llvm::DenseSet<typed::Function*>(llvm::from_range, program.functions));
  CheckedProgram checked{std::move(program)};
  for (typed::Function* earlier : affected)
    checked.hasRevisions |= !earlier->isRetired && revise(*earlier);
  return diagnostics_.hasErrors() ? std::nullopt : std::optional(std::move(checked));
}

/// One of the calls in `function` can now touch more globals than when it was analysed, say because
/// there is a new function value. Returns whether that matters to it.
bool Analyser::revise(typed::Function& function) {
  FlowGraph graph{&function};
  buildFlowGraph(graph);
  effects_.annotate(graph);
  bool namesGlobals = false;
  for (const Event& event : graph.events) {
    auto* access = event.expr && event.path.holder && event.path.global()
                       ? event.expr->as<typed::Access>()
                       : nullptr;
    namesGlobals |= access != nullptr;
    // A copy is right whatever the effects are, so this need never be undone.
    using enum typed::Access::Mode;
    if (access && (access->mode == Move || access->mode == Give || access->mode == View))
      access->mode = Copy;
  }
  if (namesGlobals) {
    checkExclusivity(graph, diagnostics_);
    settleBorrows(graph);
  }
  return namesGlobals;
}

} // namespace sheer::ownership
