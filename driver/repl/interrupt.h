// Ctrl-C. It breaks off a read that is waiting, and is otherwise only noted.
#pragma once

#include <csignal>

namespace sheer::repl {

inline volatile sig_atomic_t isInterrupted;

inline void watchForInterrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int /*number*/) { isInterrupted = 1; };
  sigaction(SIGINT, &action, nullptr);
}

} // namespace sheer::repl
