// The start and the end of a program.

#include "stdlib/runtime/runtime.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <unistd.h>

namespace sheer::runtime {
namespace {

int argumentCount;
char** arguments;

void runEntry(void* entry) {
  int64_t status = reinterpret_cast<int64_t (*)()>(entry)();
  checkForLeaks();
  sheer_exit(status);
}

} // namespace

void prepareProcess(int argc, char** argv) {
  argumentCount = argc;
  arguments = argv;
  // A parent may have left it ignored; a program whose reader has gone should stop.
  signal(SIGPIPE, SIG_DFL);
  static std::array<char, 1 << 16> outputBuffer;
  if (isatty(STDOUT_FILENO) == 0)
    setvbuf(stdout, outputBuffer.data(), _IOFBF, outputBuffer.size());
  setUpHeap();
  watchForStackOverflow();
}

void sheer_start(int64_t (*entry)(), const Site* sites, const char* fileNames, int argc,
                 char** argv) {
  prepareProcess(argc, argv);
  sheer_set_sites(sites, fileNames);
  sheer_call_on_large_stack(runEntry, reinterpret_cast<void*>(entry));
  __builtin_unreachable();
}

void flushOutput() {
  if (fflush(stdout) != 0 || ferror(stdout) != 0)
    sheer_trap(noSite, "cannot write to standard output: %s", sheer_last_error());
}

void sheer_exit(int64_t status) {
  flushOutput();
  exit(static_cast<int>(status));
}

const char* sheer_argument(int64_t index) {
  return index < argumentCount ? arguments[index] : nullptr;
}

} // namespace sheer::runtime
