// What Sheer's own passes make of typical code. tests/programs/optimiser has what they must not
// change.

#include "inspect/explain/explain.h"
#include "tests/support/sandbox.h"

namespace sheer::test {
namespace {

struct Example {
  std::string pass;
  std::string source;
  /// A part of the optimised IR.
  std::string expected;
};

std::vector<Example> examples() {
  return {
      {"hoist-checks",
       "fn f(a: [[float]], b: &[[float]], i: int, n: int) { for j in 0..n { b[i][j] += a[i][j + "
       "1]; } }",
       " x double>"},
      {"defer-overflow", "fn f(a: [int], b: &[int]) { for i in 0..b.len() { b[i] += a[i]; } }",
       " x i64>"},
      {"speculate-sums", "fn f(a: [int]) -> int { var s = 0; for x in a { s += x; } return s; }",
       "llvm.vector.reduce.add"},
      {"test-distances",
       "fn f(a: &[float], n: int, k: int) { for i in 0..n { a[i] += a[i + k]; } }", " x double>"},
      {"keep-plain-stores", "fn f(a: &[int], low: int) { for x in &a { x = max(x, low); } }",
       "store volatile <"},
      {"widen-bools", "fn f(a: &[bool]) { for x in &a { x = true; } }", "llvm.memset"},
      {"compile-printf", "fn f(n: int) { println(f\"{n:>4}%\"); }", "@sheer_write_integer"},
      {"loop-tail-recursion",
       "fn f(a: int, b: int) -> int { return if b == 0 { a } else { f(b, a % b) }; }",
       "stack overflow"},
      {"unroll-recursion", "fn f(n: int) -> int { return if n < 2 { 1 } else { n * f(n - 1) }; }",
       "-2"},
      {"merge-pure-calls",
       "fn f(n: int) -> int { return if n < 2 { n } else { f(n - 1) + f(n - 2) }; }", "-4"},
      {"inline-base-case", "fn f(n: int) { if n > 0 { f(n - 1); println(n); } }", "i64 %n, 2"},
      {"specialise-lambdas", "fn f(a: &[int]) { a.sort_by(|x, y| x > y); }", ".with."},
      {"inline-runtime",
       "enum List { End, More(int, List) } fn f(rest: List) -> List { return .More(1, rest); }",
       "@sheer_heap"}};
}

class OwnPass : public testing::TestWithParam<Example>, protected Sandbox {};

TEST_P(OwnPass, ShowsUpWithItsPurposeAndDoesItsWork) {
  const auto& [pass, source, expected] = GetParam();
  write("f.shr", source);
  EXPECT_THAT(output("sheer passes f.shr --cpu x86-64-v3"), HasSubstr("== " + pass + " on f\n"));
  EXPECT_NE(inspect::purposeOfPass(pass), inspect::purposeOfPass("no-such-pass"));
  EXPECT_THAT(output("sheer ir -O2 f.shr --cpu x86-64-v3"), HasSubstr(expected));
}

INSTANTIATE_TEST_SUITE_P(, OwnPass, testing::ValuesIn(examples()),
                         [](const auto& info) { return testName(info.param.pass); });

using Optimiser = SandboxTest;

TEST_F(Optimiser, KeepsOnlyTheLoopsOfLongCodeThatRunsOnce) {
  std::string source = "var total = args().len();\n";
  for (int number = 1; number <= 4000; ++number)
    source += "total += " + std::to_string(number) + ";\n";
  write("long.shr", source + "for i in 0..1000 { total += i; }\nprintln(total);\n");
  EXPECT_THAT(output("sheer build long.shr --emit llvm"),
              testing::AllOf(HasSubstr("optnone"), HasSubstr("main.loop(")));
  for (std::string command : {"sheer run long.shr", "sheer build long.shr && ./long"})
    EXPECT_EQ(output(command), std::to_string(4000 * 4001 / 2 + 999 * 1000 / 2) + "\n");
}

TEST_F(Optimiser, MakesFewCopiesOfAFunctionThatShufflesItsLambdas) {
  write("shuffle.shr", R"(type F = fn(int) -> int;
fn go(n: int, a: F, b: F, c: F, d: F, e: F, f: F) -> int {
  return if n == 0 { a(1) } else { go(n - 1, b, a, c, d, e, f) + go(n - 1, b, c, d, e, f, a) };
}
println(go(args().len(), |x| x, |x| x + 1, |x| x + 2, |x| x + 3, |x| x + 4, |x| x + 5));)");
  EXPECT_LT(std::stoi(output("sheer build shuffle.shr --emit llvm | grep -c '^define.*@go'")), 60);
}

TEST_F(Optimiser, DoesNotInlineAChainOfCallsIntoOneFunction) {
  std::string source = "fn f0(n: int) -> int { return n; }\nprintln(f200(args().len()));\n";
  for (int number = 1; number <= 200; ++number)
    source += "fn f" + std::to_string(number) + "(n: int) -> int { return f" +
              std::to_string(number - 1) + "(n * n + 1) * n; }\n";
  write("chain.shr", source);
  EXPECT_GT(std::stoi(output("sheer build chain.shr --emit llvm | grep -c '^define.*@f[0-9]'")), 4);
}

} // namespace
} // namespace sheer::test
