#include "driver/repl/executor.h"

#include "driver/repl/interrupt.h"
#include "driver/repl/worker.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace sheer::repl {
namespace {

void discardMessages(int socket) {
  for (char ignored = 0; recv(socket, &ignored, 1, MSG_DONTWAIT) > 0;) {
  }
}

Executor::Outcome outcomeOfDeath(int status) {
  using Kind = Executor::Outcome::Kind;
  // Status 0 is a call of `_exit`, by C code or by a trace that has reached its limit.
  if (!WIFSIGNALED(status))
    return {status == 0 ? Kind::Exited : Kind::Failed};
  if (WTERMSIG(status) == SIGPIPE)
    return {Kind::Exited, "", 128 + SIGPIPE};
  return {Kind::Failed, std::string("the program crashed: ") + strsignal(WTERMSIG(status))};
}

} // namespace

Executor::Executor(const SharedMemory& memory, Reader reader) : reader_(std::move(reader)) {
  // When a worker dies, its snapshots become our children rather than init's.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> sockets{};
  std::array<int, 2> lifeline{};
  bool isConnected = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets.data()) == 0 &&
                     pipe2(lifeline.data(), O_CLOEXEC) == 0;
  worker_ = isConnected ? fork() : -1;
  if (worker_ < 0)
    runtime::sheer_trap(runtime::noSite, "cannot start a process: %s", runtime::sheer_last_error());
  socket_ = sockets[0];
  workersSocket_ = sockets[1];
  if (worker_ == 0) {
    close(socket_);
    close(lifeline[1]);
    serveAsWorker(memory, workersSocket_, lifeline[0]);
  }
  await(/*isRunningInput=*/false);
}

Executor::~Executor() {
  stop(worker_);
  for (pid_t snapshot : snapshots_)
    stop(snapshot);
  stop(givenUp_);
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

void Executor::stop(pid_t process) {
  // One that is not our child any more has been waited for, and its number may be in use again.
  if (process == 0 || waitpid(process, nullptr, WNOHANG) != 0)
    return;
  kill(process, SIGKILL);
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Executor::Outcome Executor::run(int64_t (*entry)()) {
  send(socket_, static_cast<void*>(&entry), sizeof entry, MSG_NOSIGNAL);
  Outcome outcome = await(/*isRunningInput=*/true);
  if (outcome.kind == Outcome::Kind::Failed)
    restore(snapshots_.size() - 1);
  if (outcome.kind != Outcome::Kind::Done)
    return outcome;

  undoable_ = std::min(undoable_ + 1, undoLimit);
  if (snapshots_.size() > undoLimit + 2) {
    givenUp_ = snapshots_[1];
    kill(givenUp_, SIGKILL);
    snapshots_.erase(snapshots_.begin() + 1);
  }
  return outcome;
}

Executor::Outcome Executor::tryOut(int64_t (*entry)()) {
  size_t before = snapshots_.size() - 1;
  size_t undoable = undoable_;
  send(socket_, static_cast<void*>(&entry), sizeof entry, MSG_NOSIGNAL);
  Outcome outcome = await(/*isRunningInput=*/true);
  restore(before);
  undoable_ = undoable;
  return outcome;
}

/// Serves the worker until it has a new snapshot, or is gone.
Executor::Outcome Executor::await(bool isRunningInput) {
  // Snapshots keep the socket open, so a death does not show there.
  constexpr int millisecondsBetweenLooks = 2;
  while (true) {
    int status = 0;
    bool isDead = waitpid(worker_, &status, WNOHANG) != 0;
    pollfd waiting{socket_, POLLIN, 0};
    Report report{};
    if (poll(&waiting, 1, isDead ? 0 : millisecondsBetweenLooks) > 0 &&
        recv(socket_, &report, sizeof report, 0) > 0) {
      if (report.kind == Report::Kind::Exited)
        return {Outcome::Kind::Exited, "", static_cast<int>(report.number)};
      if (report.kind == Report::Kind::Ready) {
        snapshots_.push_back(static_cast<pid_t>(report.number));
        return {Outcome::Kind::Done, "", report.mainStatus, report.seconds};
      }
      std::string bytes = "." + reader_(report.number);
      if (isInterrupted == 0)
        send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }
    if (isDead)
      return outcomeOfDeath(status);
    if (isInterrupted != 0 && isRunningInput)
      return {Outcome::Kind::Failed, "interrupted"};
  }
}

void Executor::restore(size_t snapshot) {
  stop(worker_);
  for (; snapshots_.size() > snapshot + 1; snapshots_.pop_back()) {
    stop(snapshots_.back());
    undoable_ -= undoable_ > 0 ? 1 : 0;
  }
  discardMessages(socket_);
  discardMessages(workersSocket_);
  worker_ = snapshots_.back();
  snapshots_.pop_back();
  kill(worker_, wakeSignal);
  await(/*isRunningInput=*/false);
}

} // namespace sheer::repl
