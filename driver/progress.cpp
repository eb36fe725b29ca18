// The line is written by a signal handler. A thread would do too, but would slow the start of every
// small program, and make each `malloc` of one that runs in the JIT take a lock.

#include "driver/progress.h"

#include "frontend/source/stages.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <charconv>
#include <csignal>
#include <sys/time.h>
#include <unistd.h>

namespace sheer::driver {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view eraseLine = "\r\x1B[K";

Clock::duration start;
std::atomic<bool> isWanted;
std::atomic<bool> isShown;

Clock::duration elapsed() {
  return Clock::now().time_since_epoch() - start;
}

/// A handler may not use a stream.
void show(std::string_view text) {
  std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

void showStage(int /*signal*/) {
  if (!isWanted)
    return;
  isShown = true;
  std::array<char, 20> digits{};
  auto seconds = std::chrono::duration_cast<std::chrono::seconds>(elapsed()).count();
  show(eraseLine);
  show("Compiling for ");
  show({digits.data(), std::to_chars(digits.begin(), digits.end(), seconds).ptr});
  show(" s: ");
  show(stageNames[static_cast<size_t>(StageTimer::latest.load())]);
}

void printTime(std::string_view name, std::chrono::duration<double, std::milli> time) {
  llvm::errs() << llvm::formatv("{0,-13}{1,9:f1} ms\n", name, time.count());
}

} // namespace

Progress::Progress(bool reportsTimes) : reportsTimes_(reportsTimes) {
  start = Clock::now().time_since_epoch();
  isWanted = isatty(STDERR_FILENO) != 0;
  if (!isWanted)
    return;
  signal(SIGALRM, showStage);
  itimerval ticks{.it_interval = {.tv_usec = 250'000}, .it_value = {.tv_sec = 2}};
  setitimer(ITIMER_REAL, &ticks, nullptr);
}

Progress::~Progress() {
  hide();
  if (!reportsTimes_)
    return;
  for (auto [name, time] : llvm::zip_equal(stageNames, StageTimer::nanoseconds))
    printTime(name, std::chrono::nanoseconds(time));
  printTime("elapsed", elapsed());
}

void Progress::hide() {
  if (!isWanted.exchange(false))
    return;
  itimerval never{};
  setitimer(ITIMER_REAL, &never, nullptr);
  signal(SIGALRM, SIG_DFL);
  if (isShown)
    show(eraseLine);
}

} // namespace sheer::driver
