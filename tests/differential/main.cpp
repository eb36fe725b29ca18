// Tests the compiler on generated programs. docs/testing.md says how.

#include "tests/differential/trial.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/ThreadPool.h>

#include <iostream>

namespace sheer::differential {
namespace {

struct Options {
  uint64_t first = 0;
  uint64_t count = 1000;
  unsigned threads = 0;
  unsigned mostFailures = 1;
  bool onlyPrints = false;
  bool shrinks = true;
  std::string compiler = SHEER_BINARY_DIR "/sheer";
};

class Campaign {
public:
  explicit Campaign(Options options) : options_(std::move(options)) {}

  bool run() {
    llvm::DefaultThreadPool threads(llvm::hardware_concurrency(options_.threads));
    for (unsigned thread = 0; thread < threads.getMaxConcurrency(); ++thread)
      threads.async([this] {
        Trial trial(options_.compiler);
        for (uint64_t index = 0;
             failures_ < options_.mostFailures && (index = next_++) < options_.count;)
          test(trial, options_.first + index);
      });
    threads.wait();
    std::cerr << tested_ << " programs, of " << lines_ << " lines in all; " << trapping_
              << " end in a trap; " << failures_ << " failed\n";
    return failures_ == 0;
  }

private:
  void test(const Trial& trial, uint64_t seed) {
    Generator generator(seed);
    std::optional<Case> program = generator.program();
    if (!program)
      return report(seed, "the oracle cannot run it");
    ++tested_;
    lines_ += llvm::count(program->text.source, '\n');
    trapping_ += program->trapPosition.empty() ? 0 : 1;
    if (options_.onlyPrints) {
      std::cout << program->text.source;
      return;
    }
    for (const Mode& mode : modesFor(seed))
      if (std::optional<Failure> failure = trial.run(*program, mode)) {
        Case small = options_.shrinks ? trial.shrink(generator, *program, mode) : *program;
        return report(seed, mode.command("sheer") + "\n" + small.text.source +
                                trial.run(small, mode).value_or(*failure).description);
      }
  }

  void report(uint64_t seed, const std::string& text) {
    ++failures_;
    std::cout << "== seed " + std::to_string(seed) + ": " + text + "\n" << std::flush;
  }

  Options options_;
  std::atomic<uint64_t> next_, tested_, lines_, trapping_, failures_;
};

} // namespace
} // namespace sheer::differential

int main(int argc, char** argv) try {
  sheer::differential::Options options;
  CLI::App app("Runs generated programs in every mode, and shrinks those that fail");
  app.add_option("COUNT", options.count, "How many programs");
  app.add_option("--first", options.first, "The seed of the first");
  app.add_option("-j", options.threads, "Threads; the default is one for each core");
  app.add_option("--failures", options.mostFailures, "Stop after this many");
  app.add_option("--compiler", options.compiler, "The absolute path of another `sheer`");
  app.add_flag("!--no-shrinking", options.shrinks, "Show a failing program whole");
  app.add_flag("--print", options.onlyPrints, "Only print the programs");
  CLI11_PARSE(app, argc, argv);
  return sheer::differential::Campaign(options).run() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
