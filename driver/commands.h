// One function for each subcommand. Those that run a program do not return if it starts.
#pragma once

#include "driver/pipeline.h"
#include "inspect/trace.h"

namespace sheer::driver {

// ---- run_commands.cpp
llvm::Error run(Pipeline& pipeline);
llvm::Error test(Pipeline& pipeline);
llvm::Error check(Pipeline& pipeline);
llvm::Error trace(Pipeline& pipeline);
llvm::Error runTraced(Pipeline& pipeline, CodeOptions options, inspect::TraceOptions tracing);

// ---- build_command.cpp
llvm::Error build(Pipeline& pipeline);
llvm::Expected<std::string> makeExecutable(Pipeline& pipeline, Pipeline::Use use);

// ---- view_commands.cpp
llvm::Error showTokens(Pipeline& pipeline);
llvm::Error showAst(Pipeline& pipeline);
llvm::Error showIr(Pipeline& pipeline);
llvm::Error showPasses(Pipeline& pipeline);
llvm::Error showMir(Pipeline& pipeline);
llvm::Error showAssembly(Pipeline& pipeline);
llvm::Error showGraph(Pipeline& pipeline);
/// Fails if the compilation is of IR for a target that this LLVM does not have.
llvm::Error requireMachine(const Compilation& compilation);

// ---- binary_commands.cpp
llvm::Error disassemble(Pipeline& pipeline);
llvm::Error showLifted(Pipeline& pipeline);

// ---- editor_commands.cpp
llvm::Error format(const Request& request);
llvm::Error serveEditor();

// ---- explore_command.cpp
llvm::Error explore(Pipeline& pipeline);

} // namespace sheer::driver
