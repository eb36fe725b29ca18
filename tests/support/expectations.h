// Reads what a test program says about itself, in comments. tests/README.md lists the forms.
#pragma once

#include "tests/support/sandbox.h"

namespace sheer::test {

struct Expectations {
  /// A message, or a part of one, and the line that it has to be reported at.
  struct AtLine {
    unsigned line;
    std::string text;
  };

  explicit Expectations(llvm::StringRef source);

  /// Compares a run of the program in `file` with these expectations.
  void check(const Outcome& outcome, const std::string& file) const;

  std::string input;
  std::string arguments;
  std::string out;
  std::string err;
  int status = 0;
  std::vector<AtLine> traps;
  std::vector<AtLine> errors;
  bool isTooLargeForValgrind = false;
};

/// The files under `folder` that are programs, rather than modules for those to import.
std::vector<Path> programsIn(const Path& folder);

} // namespace sheer::test
