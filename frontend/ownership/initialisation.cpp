// A global is initialised by a top-level statement, outside any loop or branch. So it has its value
// at exactly those events that come after that one.

#include "frontend/ownership/analyses.h"

namespace sheer::ownership {

void checkInitialisation(const FlowGraph& graph, Diagnostics& diagnostics) {
  llvm::DenseSet<const typed::Variable*> laterGlobals;
  for (const Event& event : llvm::reverse(graph.events)) {
    if (event.kind == Event::Kind::Initialise)
      laterGlobals.insert(event.path.global());
    if (!event.function || laterGlobals.empty())
      continue;
    for (const typed::Variable* global : event.function->effects.needed)
      if (laterGlobals.contains(global))
        diagnostics.report(event.expr->span, Message::NotInitialised, global->name)
            .label(global->span, "it gets its value here");
  }
}

} // namespace sheer::ownership
