// With `-g`, a program keeps a list of the calls that are under way, for a trap to print.

#include "stdlib/runtime/runtime.h"

namespace sheer::runtime {
namespace {

constexpr int mostLines = 20;

const Call* innermost;

} // namespace

void sheer_enter_call(Call* call, const char* caller, int32_t position) {
  *call = {innermost, caller, position};
  innermost = call;
}

void sheer_leave_call(const Call* call) {
  innermost = call->outer;
}

void printCalls(int32_t trapSite) {
  // A fault in the library has been reported at its call already.
  const Call* call = innermost && innermost->site == trapSite ? innermost->outer : innermost;
  for (int lines = 0; call && lines < mostLines; ++lines) {
    fprintf(stderr, "  called from `%s` at ", call->caller);
    printSite(call->site);
    int64_t count = 0;
    for (int32_t site = call->site; call && call->site == site; call = call->outer)
      ++count;
    if (count > 1)
      fprintf(stderr, ", %ld times", count);
    fputc('\n', stderr);
  }
  if (call)
    fputs("  and more\n", stderr);
}

} // namespace sheer::runtime
