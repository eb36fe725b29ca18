// Linked into everything in the sanitizer build.

#include <dlfcn.h>
#include <sanitizer/common_interface_defs.h>
#include <ucontext.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name
extern "C" const char* __asan_default_options() {
  return
      // LLVM's and ANTLR's libraries are built without it, and do not keep its marks up to date.
      "allow_user_poisoning=0:detect_container_overflow=0:"
      // The compiler ends without freeing its trees.
      "detect_leaks=0:"
      // A stack overflow, and running out of memory, are traps of Sheer's own.
      "handle_segv=0:use_sigaltstack=0:allocator_may_return_null=1";
}

namespace {

/// Tells AddressSanitizer where the stack is from now on, and gives where it was.
stack_t announceStack(stack_t next) {
  stack_t previous{};
  void* frames = nullptr;
  __sanitizer_start_switch_fiber(&frames, next.ss_sp, next.ss_size);
  __sanitizer_finish_switch_fiber(frames, const_cast<const void**>(&previous.ss_sp),
                                  &previous.ss_size);
  return previous;
}

} // namespace

/// The compiler runs on a stack of its own. The sanitizer's version of this only warns of that.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
extern "C" int swapcontext(ucontext_t* caller, const ucontext_t* callee) noexcept {
  auto* real = reinterpret_cast<decltype(swapcontext)*>(dlsym(RTLD_NEXT, "swapcontext"));
  stack_t outer = announceStack(callee->uc_stack);
  int result = real(caller, callee);
  announceStack(outer);
  return result;
}
