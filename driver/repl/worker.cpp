#include "driver/repl/worker.h"

#include "driver/internal_error.h"

#include <array>
#include <chrono>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sheer::repl {
namespace {

int replSocket;
int replLifeline;
volatile sig_atomic_t isWoken;

void tell(Report report) {
  send(replSocket, &report, sizeof report, MSG_NOSIGNAL);
}

/// The REPL has read ahead, so standard input has to come through it.
ssize_t readInput(void* /*cookie*/, char* buffer, size_t size) {
  tell({Report::Kind::WantsInput, static_cast<int64_t>(size)});
  // One byte comes first, since an empty message could not be told from a closed socket.
  char first = 0;
  std::array parts{iovec{&first, 1}, iovec{buffer, size}};
  return readv(replSocket, parts.data(), parts.size()) - 1;
}

/// Returns once this snapshot is to be the worker.
void sleepAsSnapshot() {
  sigset_t nothingBlocked;
  sigemptyset(&nothingBlocked);
  pollfd lifeline{replLifeline, POLLIN, 0};
  for (isWoken = 0; isWoken == 0;)
    if (ppoll(&lifeline, 1, nullptr, &nothingBlocked) > 0)
      _exit(0);
}

void takeSnapshot(double seconds, int mainStatus) {
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
    // These are the snapshots that the REPL has given up.
  }
  pid_t snapshot = 0;
  while ((snapshot = fork()) == 0)
    sleepAsSnapshot();
  if (snapshot < 0)
    runtime::sheer_trap(runtime::noSite, "cannot keep a snapshot: %s", runtime::sheer_last_error());
  // By now the REPL is our parent. An endless loop must not outlive it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  tell({Report::Kind::Ready, snapshot, seconds, mainStatus});
}

void serve(void* /*unused*/) {
  takeSnapshot(0, 0);
  for (int64_t (*entry)() = nullptr;
       recv(replSocket, static_cast<void*>(&entry), sizeof entry, 0) == sizeof entry;) {
    auto start = std::chrono::steady_clock::now();
    auto mainStatus = static_cast<int>(entry());
    runtime::flushOutput();
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    clearerr(stdin);
    takeSnapshot(elapsed.count(), mainStatus);
  }
}

void setUpSignals() {
  driver::stopCatchingInternalErrors();
  // Ctrl-C reaches every process of the terminal, but only the REPL acts on it.
  signal(SIGINT, [](int /*number*/) {});
  signal(wakeSignal, [](int /*number*/) { isWoken = 1; });
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, wakeSignal);
  sigprocmask(SIG_BLOCK, &blocked, nullptr);
  rlimit noCoreDumps{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreDumps);
}

} // namespace

void serveAsWorker(const SharedMemory& memory, int socket, int lifeline) {
  replSocket = socket;
  replLifeline = lifeline;
  setUpSignals();
  runtime::prepareProcess(0, nullptr);
  runtime::sheer_set_sites(reinterpret_cast<const runtime::Site*>(memory.sites.start()),
                           memory.fileNames.start());
  stdin = fopencookie(nullptr, "r", {.read = readInput});
  // A trap leaves by `_exit`, so only a program's own `exit` gets here.
  on_exit(
      [](int status, void* /*unused*/) {
        fflush(nullptr);
        tell({Report::Kind::Exited, status});
        _exit(status);
      },
      nullptr);
  runtime::sheer_call_on_large_stack(serve, nullptr);
  _exit(0);
}

} // namespace sheer::repl
