// Loads objects into this process with ORC, and links them against the runtime, libc and libm, all
// of which `sheer` itself has.
#pragma once

#include <llvm/Support/Error.h>

#include <functional>
#include <memory>

namespace sheer {

class Jit {
public:
  using Allocator = std::function<llvm::Expected<char*>(size_t size, size_t alignment)>;

  /// With an allocator, code goes into its memory, which has to be writable and executable.
  explicit Jit(Allocator allocator = nullptr);
  ~Jit();
  Jit(const Jit&) = delete;
  Jit& operator=(const Jit&) = delete;

  /// Tells gdb of each object that is added from now on.
  llvm::Error showToDebuggers();
  /// The same for perf.
  void showToProfilers();

  llvm::Error add(llvm::StringRef object);
  void define(llvm::StringRef symbol, void* address);
  /// The address of a symbol in one of the objects, which is linked if this is its first use.
  llvm::Expected<void*> find(llvm::StringRef symbol);

  /// Adds libgcc to those. Sheer has no use for it, but other IR may divide 128-bit integers.
  static void loadArithmeticLibrary();
  /// Whether libc, libm or the runtime has `symbol`.
  static bool hasHostSymbol(llvm::StringRef symbol);

private:
  // ORC's headers are slow to compile, so only jit.cpp includes them.
  struct Orc;
  std::unique_ptr<Orc> orc_;
};

} // namespace sheer
