// Graphs of IR, in Graphviz's language.
#pragma once

#include "inspect/subject.h"

namespace sheer::inspect {

enum class GraphKind : uint8_t { ControlFlow, Dominators, DataFlow, Calls };

/// One graph for all the chosen functions. For `DataFlow`, a `block` that is not empty picks just
/// that.
llvm::Expected<std::string> describeGraph(const Subject& subject, GraphKind kind,
                                          llvm::StringRef block = "");

/// Has Graphviz lay `graphs` out, as "svg" or "png".
llvm::Expected<std::string> drawGraph(llvm::StringRef graphs, llvm::StringRef format);

} // namespace sheer::inspect
