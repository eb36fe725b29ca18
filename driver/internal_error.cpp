#include "driver/internal_error.h"

#include "driver/command_line.h"
#include "driver/progress.h"
#include "frontend/source/stages.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <unistd.h>

namespace sheer::driver {
namespace {

constexpr std::array crashSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

/// Standard error is not buffered, so this takes no memory and no lock.
[[noreturn]] void stop(const char* heading, const char* cause, const char* help, Status status) {
  Progress::hide();
  llvm::errs() << heading << cause << '\n';
  // Each stage, function and pass that this thread has entered is on LLVM's list.
  for (const auto* entry =
           static_cast<const llvm::PrettyStackTraceEntry*>(llvm::SavePrettyStackState());
       entry; entry = entry->getNextEntry())
    entry->print(llvm::errs().indent(2));
  llvm::errs() << "help: " << help << '\n';
  llvm::sys::RunInterruptHandlers();
  _exit(status);
}

[[noreturn]] void stopOnFault(const char* cause) {
  stop("internal error: ", cause,
       "this is a fault in Sheer, not in your program; please report it, with the program",
       InternalError);
}

[[noreturn]] void stopWithoutMemory() {
  stop("error: ", "the compiler has run out of memory", "`-O0` and `-j 1` need the least",
       BadInput);
}

} // namespace

void catchInternalErrors() {
  // The handler cannot run on a stack that has overflowed.
  static std::array<char, 1 << 16> handlerStack;
  stack_t alternate{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&alternate, nullptr);
  struct sigaction action = {};
  action.sa_handler = [](int number) { stopOnFault(sigdescr_np(number)); };
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int number : crashSignals)
    sigaction(number, &action, nullptr);
  llvm::install_fatal_error_handler(
      [](void* /*data*/, const char* reason, bool /*isCrash*/) { stopOnFault(reason); });
  llvm::install_bad_alloc_error_handler(
      [](void* /*data*/, const char* /*reason*/, bool /*isCrash*/) { stopWithoutMemory(); });
  std::set_new_handler(stopWithoutMemory);
}

void stopCatchingInternalErrors() {
  for (int number : crashSignals)
    signal(number, SIG_DFL);
}

} // namespace sheer::driver
