// The ways of running a program, in all of which it has to behave the same.
#pragma once

#include "tests/support/sandbox.h"

#include <array>

namespace sheer::test {

struct Mode {
  llvm::StringRef name;
  llvm::StringRef options;
  /// What starts the executable; the JIT needs none.
  llvm::StringRef launcher;

  /// The runtime's heap check makes a program fail that ends with anything still allocated.
  std::string command(const std::string& file, const std::string& arguments = "") const {
    std::string compile = options.str() + " -w '" + file + "'";
    return launcher.empty() ? "SHEER_CHECK_HEAP=1 sheer run " + compile + " -- " + arguments
                            : "sheer build -o program " + compile + " && SHEER_CHECK_HEAP=1 " +
                                  launcher.str() + " " + arguments;
  }
};

constexpr std::array<Mode, 4> modes{{{"-O0 alloca", "-O0 --lower alloca", ""},
                                     {"-O0 ssa", "-O0 --lower ssa", ""},
                                     {"-O2", "-O2", ""},
                                     {"executable", "-O3", "./program"}}};

constexpr Mode underValgrind{
    "valgrind", "-O0", "valgrind -q --error-exitcode=99 --max-stackframe=100000000 ./program"};

} // namespace sheer::test
