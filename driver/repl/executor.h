// Runs inputs in a process of their own, so that nothing that they do can harm the REPL.
//
// After each input that succeeds, that process (the worker) forks a copy of itself that only
// sleeps: a snapshot. If the next input traps, crashes or is interrupted, the worker is gone, and
// the snapshot is woken to take its place. The compiler is not in these processes, so they are
// quick to fork.
#pragma once

#include "driver/repl/shared_memory.h"

#include <deque>
#include <functional>
#include <sys/types.h>

namespace sheer::repl {

class Executor {
public:
  /// Gives the next bytes of the program's standard input, at most that many; none at the end.
  using Reader = std::function<std::string(size_t most)>;

  struct Outcome {
    enum class Kind : uint8_t { Done, Failed, Exited };
    Kind kind;
    /// Why it failed, unless the program has said so itself.
    std::string message;
    /// What the program has given to `exit`, or returned from `main`.
    int exitStatus = 0;
    double seconds = 0;
  };

  static constexpr size_t undoLimit = 10;

  Executor(const SharedMemory& memory, Reader reader);
  ~Executor();
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  /// Unless the outcome is `Done`, all memory is as it was before.
  Outcome run(int64_t (*entry)());
  /// Like `run`, but whatever the outcome, all memory is as it was before.
  Outcome tryOut(int64_t (*entry)());
  /// Takes back the last run that was done.
  void undo() { restore(snapshots_.size() - 2); }
  bool canUndo() const { return undoable_ > 0; }
  void reset() { restore(0); }

private:
  Outcome await(bool isRunningInput);
  void restore(size_t snapshot);
  static void stop(pid_t process);

  Reader reader_;
  int socket_;
  int workersSocket_;
  pid_t worker_;
  /// The first is the state at the start, and the last the present one.
  std::deque<pid_t> snapshots_;
  size_t undoable_ = 0;
  /// The latest snapshot that became too old to undo to; it may not have died yet.
  pid_t givenUp_ = 0;
};

} // namespace sheer::repl
