#pragma once

#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>

namespace sheer {

/// Lists each function that is linked in `/tmp/perf-PID.map`, where `perf` looks for the names of
/// code that has no file.
std::shared_ptr<llvm::orc::ObjectLinkingLayer::Plugin> makePerfMapPlugin();

} // namespace sheer
