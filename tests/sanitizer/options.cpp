// Linked into everything in the sanitizer build.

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
