#include "bench/repl.h"

#include "bench/measure.h"

#include <fstream>

namespace sheer::bench {
namespace {

std::string store(const std::string& name, const std::string& text) {
  std::ofstream(scratchFile(name)) << text;
  return scratchFile(name);
}

/// Two inputs for each number: a function, and a call of it into a variable.
std::string inputs(const char* pattern, int from, int to) {
  std::string text;
  for (int number = from; number < to; ++number)
    text += llvm::formatv(pattern, number);
  return text;
}

constexpr const char* inSheer =
    "fn f{0}(x: int) -> int {{ return x * {0} + 1; }\nlet v{0} = f{0}(3);\n";
constexpr const char* inC = "long f{0}(long x) {{ return x * {0} + 1; }\nlong v{0} = f{0}(3);\n";

void row(const char* what, const char* peer, double theirs, double ours) {
  print("| {0} | {1} | {2:f2} | {3:f2} | {4:f2}x |", what, peer, theirs, ours, theirs / ours);
}

void compare(const char* what, const char* peer, const Job& theirs, const std::string& ours,
             int rounds) {
  std::vector<Measurement> took =
      measure({theirs, {{{SHEER, "repl"}}, store("ours", ours)}}, rounds);
  row(what, peer, took[0].milliseconds, took[1].milliseconds);
}

/// The session itself reads the clock around 200 inputs: after the first 10, and after 10,000.
void longSession() {
  auto timed = [](int from) {
    return "start = time.now();\n" + inputs(inSheer, from, from + 100) +
           "(time.now() - start) * 1000 / 200\n";
  };
  std::string session = "import time; var start = time.now();\n" + inputs(inSheer, 0, 5) +
                        timed(5) + inputs(inSheer, 105, 5000) + timed(5000);
  measure({{{{SHEER, "repl"}}, store("ours", session)}}, 1);
  double early = 0;
  double late = 0;
  std::ifstream(scratchFile("output")) >> early >> late;
  row("One input, after 10,000", "the same, after 10", early, late);
}

} // namespace

void repl() {
  print("| What | Against | its ms | REPL ms | ratio |");
  print("|---|---|--:|--:|--:|");
  compare("Starting, and leaving at once", "clang-repl", {{{"clang-repl-22"}}}, "", 21);
  compare("400 inputs", "clang-repl", {{{"clang-repl-22"}}, store("theirs", inputs(inC, 0, 200))},
          inputs(inSheer, 0, 200), 7);
  longSession();
  std::string loop =
      "fn next(n: int) -> int { return if n % 2 == 0 { n / 2 } else { 3 * n + 1 }; }\n"
      "var steps = [next(2); 16];\n"
      "var total = 0;\n"
      "for start in 1..2_000_000 { var n = start; while n != 1 { n = next(n); total += 1; steps[n "
      "& 15] += 1; } }\n"
      "println(total, steps);\n";
  compare("A hot loop over earlier variables", "`sheer run`",
          {{{SHEER, "run", store("loop.shr", loop)}}}, loop, 5);
}

} // namespace sheer::bench
