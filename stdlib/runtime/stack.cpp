// A program runs on a stack of its own, whose size does not depend on `ulimit`. Below it lies a
// guard that cannot be touched; a fault there is a stack overflow. A thread would do too, but would
// make every call of malloc and printf take a lock.

#include "stdlib/runtime/runtime.h"

#include <array>
#include <csignal>
#include <sys/mman.h>
#include <ucontext.h>

namespace sheer::runtime {
namespace {

constexpr size_t guardBytes = size_t{1} << 20;

/// Of the stack that is in use.
char* guard;

void onFault(int number, siginfo_t* fault, void* /*context*/) {
  if (guard && fault->si_addr >= guard && fault->si_addr < guard + guardBytes)
    sheer_trap(noSite, stackOverflow);
  // C code or a raw pointer went wrong. Keep the output, and die as a C program would.
  fflush(stdout);
  raise(number);
}

} // namespace

void watchForStackOverflow() {
  // The handler cannot run on the stack that has just overflowed.
  static std::array<char, 1 << 16> handlerStack;
  stack_t alternate{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&alternate, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

void sheer_call_on_large_stack(void (*function)(void*), void* argument) {
  void* memory = mmap(nullptr, guardBytes + stackBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    sheer_trap(noSite, "out of memory");
  mprotect(memory, guardBytes, PROT_NONE);
  char* outerGuard = guard;
  guard = static_cast<char*>(memory);

  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = guard + guardBytes, .ss_size = stackBytes};
  callee.uc_link = &caller;
  makecontext(&callee, reinterpret_cast<void (*)()>(function), 1, argument);
  swapcontext(&caller, &callee);

  guard = outerGuard;
  munmap(memory, guardBytes + stackBytes);
}

} // namespace sheer::runtime
