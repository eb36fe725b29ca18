// The REPL through a pipe. Each file in tests/repl is a session, with its expectations in comments.

#include "tests/support/expectations.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::test {
namespace {

class ReplSession : public testing::TestWithParam<Path>, protected Sandbox {};

/// `// says: TEXT` is a part of standard error. Each message has to have one, in order.
TEST_P(ReplSession, GivesTheSameAtEveryLevel) {
  std::string source = readFile(GetParam());
  Expectations expected(source);
  std::string input;
  std::vector<testing::Matcher<std::string>> messages;
  for (llvm::StringRef line : linesOf(source)) {
    if (llvm::StringRef text = line.split("// says: ").second; !text.empty())
      messages.emplace_back(HasSubstr(text.str()));
    input += line.split(" // ").first.str() + "\n";
  }
  for (std::string options : {"-O0 --lower alloca", "-O2"}) {
    Outcome outcome = shell("SHEER_CHECK_HEAP=1 sheer repl " + options, input);
    std::vector<std::string> said;
    for (llvm::StringRef line : linesOf(outcome.err))
      if (line.contains("error: ") || line.starts_with("note: "))
        said.emplace_back(line);
    EXPECT_EQ(outcome.out, expected.out) << options;
    EXPECT_THAT(said, testing::ElementsAreArray(messages)) << options;
    EXPECT_EQ(outcome.status, expected.status) << options;
  }
}

INSTANTIATE_TEST_SUITE_P(, ReplSession, testing::ValuesIn(filesIn("tests/repl", ".repl")),
                         [](const auto& info) { return testName(info.param.stem().string()); });

class PipedProgram : public testing::TestWithParam<Path>, protected Sandbox {};

/// Loading a file runs it as one input, with every top-level variable a global.
TEST_P(PipedProgram, BehavesAsUnderRun) {
  Expectations expected(readFile(GetParam()));
  EXPECT_EQ(shell("sheer repl -O0 '" + GetParam().string() + "'").out, expected.out);
}

std::vector<Path> programsWithoutInput() {
  std::vector<Path> programs;
  for (const char* folder : {"memory", "lending", "lambdas", "generics", "modules"})
    for (const Path& program : programsIn(Path("tests/programs") / folder))
      if (Expectations expected(readFile(program));
          expected.input.empty() && expected.arguments.empty())
        programs.push_back(program);
  return programs;
}

INSTANTIATE_TEST_SUITE_P(
    , PipedProgram, testing::ValuesIn(programsWithoutInput()), [](const auto& info) {
      return testName(
          info.param.lexically_relative(sourcePath("tests/programs")).replace_extension().string());
    });

using Repl = SandboxTest;

TEST_F(Repl, PrintsOnlyValuesFromAPipe) {
  EXPECT_EQ(output("sheer", "1 + 1"), "2\n");
  EXPECT_EQ(output("sheer", "\xEF\xBB\xBFlet é = [1,\r\n2]\r\n:type é\r\né\r\n"),
            "[int]\n[1, 2]\n");
}

TEST_F(Repl, RunsAProgramThatIsPipedIn) {
  for (std::string name : {"fib", "fizzbuzz", "mandelbrot", "nbody", "primes"})
    EXPECT_EQ(output("sheer < \"$EXAMPLES/" + name + ".shr\""),
              Expectations(readFile(sourcePath("tests/examples") / (name + ".txt"))).out);
}

TEST_F(Repl, LoadsAFileAgainAndKeepsItsValues) {
  write("lib/shapes.shr", "import units;\nstruct Box { side: int }\nfn area(b: Box) -> int { "
                          "return b.side * units.SCALE; }");
  write("lib/units.shr", "pub const SCALE = 1;");
  EXPECT_EQ(output("sheer repl lib/shapes.shr", R"(let b = Box(3)
area(b)
import fs
fs.write("lib/units.shr", "pub const SCALE = 10;")!
:load lib/shapes.shr
area(b)
)"),
            "3\n30\n");
}

TEST_F(Repl, LoadsAnEditedModuleOnceForAllItsImports) {
  write("m.shr", "pub fn f() -> int { return 1; }");
  EXPECT_EQ(output("sheer", R"(import m.f
import fs
fn g() -> int { return f(); }
g()
fs.write("m.shr", "pub fn f() -> int { return 2; }")!
import m
[m.f(), f(), g()]
)"),
            "1\n[2, 2, 2]\n");
}

TEST_F(Repl, ANewConstantChangesThePatternsThatNameIt) {
  EXPECT_EQ(output("sheer", R"(fn f(n: ?int) -> int { return match n { some(LIMIT) => 1, _ => 0 }; }
f(3)
const LIMIT = 5
[f(3), f(5)]
)"),
            "1\n[0, 1]\n");
}

TEST_F(Repl, SavesAProgramThatRuns) {
  Outcome session = shell("sheer", R"(var count = 0
/// Counts.
fn bump() { count += 1; }
bump()
var count = 10 // again
bump(); count
1 / (count - 11)
fn old(n: int) -> int { return n; }
old(1)
fn old() {}
let gone = 5
:undo
:save my session.shr
)");
  EXPECT_THAT(session.err, HasSubstr("saved 1 part as comments"));
  EXPECT_THAT(read("my session.shr"),
              testing::AllOf(HasSubstr("/// Counts.\nfn bump"), HasSubstr("// println(old(1));"),
                             Not(HasSubstr("gone"))));
  EXPECT_EQ(output("sheer run 'my session.shr'"), "11\n");
}

TEST_F(Repl, SavesAVariableWhoseNameADeclarationHasTaken) {
  std::string printed = "1\n3 2\n10\n2\n7\n";
  EXPECT_EQ(output("sheer", R"(let N = 1
println(N)
let (N_old, twice) = (2, N + N)
let N = N + twice
println(f"{N} {[N_old].map(|N| N)[0]}")
const N = 10
N
twice
fn twice() -> int { return 7; }
twice()
:save saved.shr
)"),
            printed);
  EXPECT_EQ(output("sheer run saved.shr"), printed);
}

TEST_F(Repl, ChecksAnImportedGenericAgainWhenAMethodChanges) {
  write("m.shr", "fn inner[T](x: T) -> int { return x.size(); }\n"
                 "pub fn outer[T](x: T) -> int { return inner(x) + 10; }");
  EXPECT_EQ(output("sheer", R"(import m
struct Box {}
impl Box { fn size(self) -> int { return 1; } }
fn caller() -> int { return m.outer(Box()); }
let stored = || m.outer(Box())
[caller(), stored()]
impl Box { fn size(self) -> int { return 2; } }
[caller(), stored(), m.outer(Box())]
)"),
            "[11, 11]\n[12, 12, 12]\n");
}

TEST_F(Repl, TakesItsStatusFromTheMainOfAFile) {
  write("three.shr", "fn main() -> int { return 3; }");
  EXPECT_EQ(shell("sheer repl three.shr").status, 3);
  EXPECT_EQ(shell("sheer < three.shr").status, 3);
}

TEST_F(Repl, ShowsCodeWithoutRunningIt) {
  std::string start = "var n = 1\nfn next() -> int { n += 1; return n * 2; }\n";
  EXPECT_THAT(output("sheer", start + ":ir next"), HasSubstr("call i64 @checked.mul.i64"));
  EXPECT_THAT(output("sheer", start + ":opt next() + 1"),
              testing::AllOf(HasSubstr("load i64, ptr @n"), Not(HasSubstr("@next"))));
  EXPECT_THAT(
      output("sheer", start + ":asm next"),
      testing::AllOf(testing::StartsWith("next:\n"), HasSubstr("ret"), Not(HasSubstr(".p2align"))));
  EXPECT_EQ(output("sheer", start + ":type next()\n:ast -n\nn"), "int\nunary -\n  name n\n1\n");
  EXPECT_THAT(output("sheer", start + ":ast next"), testing::StartsWith("function next\n"));
  EXPECT_THAT(
      output("sheer", ":set lower alloca\n:set echo on\nfn id(x: int) -> int { return x; }"),
      HasSubstr("%x.addr = alloca"));
  output("sheer | llvm-as -o /dev/null", start + ":ir [n].map(|x| x + next())");
}

TEST_F(Repl, TimesAnInput) {
  Outcome outcome = shell("sheer", ":time 6 * 7");
  EXPECT_EQ(outcome.out, "42\n");
  EXPECT_THAT(outcome.err, testing::MatchesRegex("took [0-9.]+ ms\n"));
}

TEST_F(Repl, ListsEveryCommandInItsHelp) {
  std::string help = output("sheer", ":help");
  for (std::string name : {"type", "ir", "opt", "asm", "ast", "time", "set", "list", "load", "save",
                           "undo", "reset", "quit", "explain", "passes", "trace"})
    EXPECT_THAT(help, HasSubstr("  :" + name + " "));
}

TEST_F(Repl, StopsWhenItsReaderHasGone) {
  EXPECT_EQ(shell("sheer | head -n 1", "while true { println(1); }\nwhile true {}").out, "1\n");
}

} // namespace
} // namespace sheer::test
