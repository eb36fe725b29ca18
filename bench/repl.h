#pragma once

namespace sheer::bench {

/// The REPL against clang-repl, against itself after many inputs, and against `sheer run`.
void repl();

} // namespace sheer::bench
