// The other side of the `Executor`: the process that runs inputs.
#pragma once

#include "driver/repl/shared_memory.h"

#include <csignal>
#include <sys/types.h>

namespace sheer::repl {

/// What the worker tells the REPL. The REPL sends only the address of code to run, or input bytes.
struct Report {
  enum class Kind : uint8_t { Ready, WantsInput, Exited };
  Kind kind;
  /// The new snapshot, how many bytes are wanted, or the exit status.
  int64_t number;
  double seconds = 0;
  /// What the input's `main` has returned.
  int mainStatus = 0;
};

constexpr int wakeSignal = SIGUSR1;

/// `lifeline` is a pipe that the REPL never writes to: it closes when the REPL is gone.
[[noreturn]] void serveAsWorker(const SharedMemory& memory, int socket, int lifeline);

} // namespace sheer::repl
