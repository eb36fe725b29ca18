// Runs a generated program as a user would, and compares what it does with the oracle's word.
#pragma once

#include "tests/differential/generator.h"
#include "tests/support/sandbox.h"

namespace sheer::differential {

struct Mode {
  enum class Way : uint8_t { Jit, Executable, Repl };
  Way way;
  std::string options;

  std::string command(const std::string& compiler) const;
};

/// One for each level. Between them they have both lowerings and all three ways, paired up by
/// `seed`.
std::vector<Mode> modesFor(uint64_t seed);

struct Failure {
  /// Whether the compiler did not take the program.
  bool isRefusal;
  std::string description;
};

class Trial {
public:
  explicit Trial(std::string compiler) : compiler_(std::move(compiler)) {}

  std::optional<Failure> run(const Case& program, const Mode& mode) const;
  /// Drops lines for as long as the program fails in the same way.
  Case shrink(const Generator& generator, Case failing, const Mode& mode) const;

private:
  std::string compiler_;
  test::Sandbox sandbox_;
};

} // namespace sheer::differential
