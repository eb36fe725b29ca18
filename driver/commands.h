// One function for each subcommand. `run` and `test` do not return if the program starts.
#pragma once

#include "driver/pipeline.h"

namespace sheer::driver {

// ---- run_commands.cpp
llvm::Error run(Pipeline& pipeline);
llvm::Error test(Pipeline& pipeline);
llvm::Error build(Pipeline& pipeline);
llvm::Error check(Pipeline& pipeline);

// ---- view_commands.cpp
llvm::Error showTokens(Pipeline& pipeline);
llvm::Error showAst(Pipeline& pipeline);
llvm::Error showIr(Pipeline& pipeline);

/// Keeps those of `functions` that `--only` names, or all if it names none. `noun` says what they
/// are.
llvm::Error applyOnly(const Request& request, std::vector<typed::Function*>& functions,
                      llvm::StringRef noun);

} // namespace sheer::driver
