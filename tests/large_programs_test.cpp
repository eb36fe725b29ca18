// A large program is parsed in pieces and compiled in parts, on several threads.

#include "tests/support/sandbox.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer::test {
namespace {

constexpr int functionCount = 1200;

class LargeProgram : public SandboxTest {
protected:
  /// Function N adds N to a global and to what the one before gives. Each takes one line.
  void writeWith(const std::string& middle, const std::string& end) {
    std::string source = "var seen: [int: str];\nfn f0(n: int) -> int { return 1 / n - 1; }\n";
    for (int index = 1; index <= functionCount; ++index) {
      source += llvm::formatv("fn f{0}(n: int) -> int {{ seen[{0}] = str(n); return "
                              "[{0}].fold(f{1}(n), |a, b| a + b); }\n",
                              index, index - 1)
                    .str();
      source += index == functionCount / 2 ? middle : "";
    }
    write("large.shr", source + end);
  }

  const std::string last = "f" + std::to_string(functionCount);
  const std::string sum = std::to_string(functionCount * (functionCount + 1) / 2);
};

TEST_F(LargeProgram, SharesFunctionsGlobalsAndPositionsBetweenItsParts) {
  writeWith("", "println(" + last + "(1), seen.len());\n" + last + "(0);\n");
  for (std::string command : {"sheer run -O0 large.shr", "sheer build -O1 large.shr && ./large"}) {
    Outcome outcome = shell(command);
    EXPECT_EQ(outcome.out, sum + " " + std::to_string(functionCount) + "\n") << command;
    EXPECT_EQ(outcome.err, "large.shr:2:33: runtime error: division by zero\n") << command;
  }
}

TEST_F(LargeProgram, IsTheSameForAnyNumberOfThreads) {
  writeWith("", "println(" + last + "(1));\n");
  output("for j in 1 2 7; do sheer build -w -O0 -j $j large.shr -o $j; done; cmp 1 2 && cmp 1 7");
  EXPECT_EQ(output("./7"), sum + "\n");
}

TEST_F(LargeProgram, MayHaveFunctionsInAComment) {
  std::string comment = "/*\n";
  for (int index = 0; index < 5000; ++index)
    comment += "fn f1() {}\n";
  writeWith(comment + "*/\n", "");
  output("sheer check -w large.shr");
}

TEST_F(LargeProgram, ReportsErrorsAtTheirLines) {
  writeWith("let = 1;\n", "");
  EXPECT_THAT(
      shell("sheer check large.shr").err,
      testing::StartsWith("large.shr:" + std::to_string(functionCount / 2 + 3) + ":5: error"));
  writeWith("", "extern fn nowhere();\nnowhere();\n" + last + "(1);\n");
  EXPECT_THAT(shell("sheer run -O0 large.shr").err, HasSubstr("`nowhere`"));
}

TEST_F(LargeProgram, SaysWhereTheTimeGoes) {
  Outcome outcome = shell("sheer run --time -e 'println(1);'");
  EXPECT_EQ(outcome.out, "1\n");
  for (std::string stage :
       {"parse", "check", "lower", "optimise", "machine code", "link", "elapsed"})
    EXPECT_THAT(outcome.err, testing::ContainsRegex(stage + " +[0-9.]+ ms\n"));
}

TEST_F(LargeProgram, ShowsProgressOnlyOnATerminal) {
  // The build waits for a module that is slow to arrive.
  write("slow.shr", "import late;\nprintln(late.N);\n");
  std::string build = "mkfifo late.shr; (sleep 2.5; echo 'pub const N = 1;' > late.shr) & sheer "
                      "build slow.shr; rm late.shr";
  write("build.sh", build);
  EXPECT_THAT(output("script -qec 'sh build.sh' /dev/null"), HasSubstr("Compiling for 2 s: "));
  EXPECT_EQ(output("sh build.sh"), "");
}

} // namespace
} // namespace sheer::test
