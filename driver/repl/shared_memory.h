// The memory through which the compiler hands programs to the process that runs them. It is mapped
// before that process is forked, so it has the same addresses in both.
#pragma once

#include "stdlib/runtime/runtime.h"

#include <llvm/Support/Error.h>

namespace sheer::repl {

/// Address space that is handed out from the start on. Pages cost nothing until they are touched.
class Region {
public:
  enum class Kind : uint8_t {
    /// Written by the compiler, and seen by every snapshot.
    Shared,
    /// Zero at first; each snapshot has its own copy.
    Private,
  };

  Region(size_t size, Kind kind, const char* contents);

  llvm::Expected<char*> allocate(size_t size, size_t alignment);
  char* start() const { return start_; }

  /// Lowering this gives back what was handed out last.
  size_t used = 0;

private:
  char* start_;
  size_t size_;
  const char* contents_;
};

struct SharedMemory {
  Region code{size_t{256} << 20, Region::Kind::Shared, "machine instructions"};
  Region sites{size_t{64} << 20, Region::Kind::Shared, "run-time checks"};
  Region fileNames{size_t{64} << 20, Region::Kind::Shared, "inputs"};
  Region variables{size_t{1} << 30, Region::Kind::Private, "variables"};
};

} // namespace sheer::repl
