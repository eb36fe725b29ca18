#include "frontend/ownership/ownership.h"

#include "frontend/ownership/analyses.h"

namespace sheer::ownership {

std::optional<CheckedProgram> analyse(Program program, Diagnostics& diagnostics) {
  std::deque<FlowGraph> graphs;
  for (typed::Function* function : program.functions)
    if (function->body)
      buildFlowGraph(graphs.emplace_back(function));

  EffectsOfValues effectsOfValues;
  findEffects(graphs, effectsOfValues);
  for (FlowGraph& graph : graphs) {
    checkInitialisation(graph, diagnostics);
    checkExclusivity(graph, diagnostics);
    settleBorrows(graph);
  }
  findMoves(graphs);
  if (diagnostics.hasErrors())
    return std::nullopt;
  return CheckedProgram{std::move(program)};
}

} // namespace sheer::ownership
