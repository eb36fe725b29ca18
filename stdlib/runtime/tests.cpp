// `sheer test`. Each test runs in a process of its own, so it starts from freshly initialised
// globals, and a trap ends that test alone.

#include "stdlib/runtime/runtime.h"

#include <sys/wait.h>
#include <unistd.h>

namespace sheer::runtime {
namespace {

int passed;
int failed;

} // namespace

void sheer_run_test(const char* title, void (*test)()) {
  fflush(nullptr);
  pid_t child = fork();
  if (child == 0) {
    test();
    fflush(nullptr);
    _exit(0);
  }
  int status = 0;
  bool isOk = child > 0 && waitpid(child, &status, 0) == child && status == 0;
  ++(isOk ? passed : failed);
  printf("%s %s\n", isOk ? "ok    " : "FAILED", title);
}

int64_t sheer_finish_tests() {
  printf("%d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}

} // namespace sheer::runtime
