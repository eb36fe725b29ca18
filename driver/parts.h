// A large program is compiled in parts. This thread lowers one after another, while other threads
// optimise them and make their objects. Only the sizes of functions decide where a part ends, so
// the result is the same for any number of threads.
#pragma once

#include "driver/backend.h"

namespace sheer::driver {

/// In bytes of source.
inline size_t sizeOf(const typed::Function& function) {
  return function.body ? function.body->span.text().size() : 0;
}

/// Decides which functions that have code elsewhere a module lowers again, so as to inline them.
class InliningBudget {
public:
  explicit InliningBudget(size_t bytes) : left_(bytes) {}

  bool admits(const typed::Function& function) {
    bool fits = sizeOf(function) <= std::min(left_, largest);
    left_ -= fits ? sizeOf(function) : 0;
    return fits;
  }

private:
  static constexpr size_t largest = 1'500;
  size_t left_;
};

bool isLarge(const ownership::CheckedProgram& program);

/// Gives the objects. C functions that no library has are added to `diagnostics`.
llvm::Expected<std::vector<std::string>> compileInParts(const ownership::CheckedProgram& program,
                                                        const CodeOptions& options,
                                                        Diagnostics& diagnostics);

} // namespace sheer::driver
