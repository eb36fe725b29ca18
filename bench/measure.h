// Times commands against each other.
#pragma once

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <string>
#include <vector>

namespace sheer::bench {

using Command = std::vector<std::string>;

/// Commands that run one after another, such as a build and then its result.
struct Job {
  std::vector<Command> steps;
  /// The file to read as standard input.
  std::string input = "/dev/null";
};

struct Measurement {
  /// The median of the wall-clock time, from the first start to the last exit.
  double milliseconds = 0;
  /// The peak resident memory of the largest process.
  double megabytes = 0;
  /// Of what was printed.
  uint64_t digest = 0;
};

/// The jobs take turns, so that a busy spell on the machine falls on all alike. A failure is fatal.
std::vector<Measurement> measure(const std::vector<Job>& jobs, int rounds);

/// The same, and all jobs have to print the same.
std::vector<Measurement> measureTwins(const std::vector<Job>& jobs, int rounds);

/// A path in a folder that is removed at exit. "output" holds what the latest job printed.
std::string scratchFile(const std::string& name);

template <typename... Values>
void print(const char* format, Values&&... values) {
  llvm::outs() << llvm::formatv(format, std::forward<Values>(values)...) << '\n';
  llvm::outs().flush();
}

} // namespace sheer::bench
