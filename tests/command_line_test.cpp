// The subcommands, their options and their exit statuses.

#include "tests/support/sandbox.h"

#include <llvm/Support/JSON.h>

namespace sheer::test {
namespace {

using CommandLine = SandboxTest;

TEST_F(CommandLine, TakesAProgramFromAFileFromInputOrFromAnArgument) {
  write("a.shr", "println(args());");
  EXPECT_EQ(output("sheer run a.shr -- x -O3"), "[\"x\", \"-O3\"]\n");
  EXPECT_EQ(output("sheer a.shr --help -- y"), "[\"--help\", \"--\", \"y\"]\n");
  EXPECT_EQ(output("sheer run - x < a.shr"), "[\"x\"]\n");
  EXPECT_EQ(output("sheer run -e 'println(args());' x y"), "[\"x\", \"y\"]\n");
  EXPECT_EQ(output("sheer -e 'println(6 * 7);'"), "42\n");
}

TEST_F(CommandLine, RunsAScript) {
  write("script", "#!/usr/bin/env sheer\nprintln(args()[0]);");
  EXPECT_EQ(output("chmod +x script && ./script -v"), "-v\n");
}

TEST_F(CommandLine, GivesStatus2ForAWrongCommandLine) {
  write("a.shr", "");
  for (const char* wrong :
       {"biuld a.shr", "run", "run a.shr -O4", "run a.shr --lower stack", "ir a.shr b.shr",
        "build a.shr --emit elf", "build a.shr --cpu z80", "ir a.shr --only absent",
        "ir a.shr --passes absent", "check a.shr -- x"}) {
    Outcome outcome = shell(std::string("sheer ") + wrong);
    EXPECT_EQ(outcome.status, 2) << wrong;
    EXPECT_THAT(outcome.err, testing::StartsWith("error: ")) << wrong;
  }
}

TEST_F(CommandLine, ShowsAnExampleInEachHelp) {
  for (std::string command :
       {"run", "build", "check", "test", "repl", "tokens", "ast", "ir", "passes", "trace", "graph",
        "mir", "asm", "explore", "disasm", "lift", "fmt", "lsp", "generate"})
    EXPECT_THAT(output("sheer " + command + " --help"), HasSubstr("Example: sheer " + command));
  EXPECT_THAT(output("sheer --version"), HasSubstr("LLVM 22."));
}

TEST_F(CommandLine, ShowsADiagnosticWithItsLabelAndHelp) {
  write("primes.shr",
        "let count = 0;\nfor n in 2..9 {\n    if n == 2 {\n        count += 1;\n    }\n}\n");
  Outcome outcome = shell("sheer check primes.shr");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(outcome.err, "primes.shr:4:9: error: `count` cannot be changed\n"
                         "  4 |         count += 1;\n"
                         "    |         ^^^^^\n"
                         "  1 | let count = 0;\n"
                         "    |     ----- declared with `let` here\n"
                         "help: declare it with `var`\n");
}

TEST_F(CommandLine, UsesColourOnlyWhenAskedOrOnATerminal) {
  write("a.shr", "x;");
  std::string onTerminal = "TERM=xterm script -qec 'sheer check a.shr' /dev/null";
  EXPECT_THAT(shell("sheer check a.shr").err, Not(HasSubstr("\x1b[")));
  EXPECT_THAT(shell("sheer check a.shr --color always").err, HasSubstr("\x1b["));
  EXPECT_THAT(shell("env -u NO_COLOR " + onTerminal).out, HasSubstr("\x1b["));
  EXPECT_THAT(shell("NO_COLOR=1 " + onTerminal).out,
              testing::AllOf(HasSubstr("error"), Not(HasSubstr("\x1b["))));
}

TEST_F(CommandLine, ReportsErrorsAsJson) {
  Outcome outcome = shell("sheer check --json -", "let é = 1;\nprintln(é, y);");
  EXPECT_EQ(outcome.status, 1);
  llvm::json::Value errors = llvm::cantFail(llvm::json::parse(outcome.out));
  ASSERT_EQ(errors.getAsArray()->size(), 1U);
  const llvm::json::Object& error = *errors.getAsArray()->front().getAsObject();
  EXPECT_EQ(error.getInteger("line"), 2);
  EXPECT_EQ(error.getInteger("column"), 12);
  EXPECT_EQ(error.getString("message"), "`y` is not declared");
  EXPECT_EQ(output("sheer check --json -e ''"), "[]\n");
}

TEST_F(CommandLine, WarnsAndGoesOn) {
  Outcome outcome = shell("sheer run -e 'let x = 1; println(2);'");
  EXPECT_THAT(outcome.err, testing::StartsWith("<code>:1:5: warning: `x` is never used\n"));
  EXPECT_EQ(outcome.out, "2\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(output("sheer run -w -e 'let x = 1; println(2);'"), "2\n");
  EXPECT_THAT(output("sheer check --json -e 'let x = 1;'"), HasSubstr(R"("severity": "warning")"));
}

TEST_F(CommandLine, HasNoWarningForItsOwnPrograms) {
  output("for file in $EXAMPLES/*.shr $EXAMPLES/../bench/*/*.shr; do sheer check $file; done");
}

TEST_F(CommandLine, ListsTokens) {
  EXPECT_EQ(output("sheer tokens -", "let é = 1.5; // half\n"), "1:1      keyword  let\n"
                                                                "1:5      name     é\n"
                                                                "1:7      symbol   =\n"
                                                                "1:9      float    1.5\n"
                                                                "1:12     symbol   ;\n"
                                                                "1:14     comment  // half\n");
}

TEST_F(CommandLine, ShowsUnusedFunctionsEvenWhenOptimised) {
  std::string ir = output("sheer ir -O2 -e 'fn twice(x: float) -> float { return x * 2; }'");
  EXPECT_THAT(ir, HasSubstr("double @twice(double %x)"));
  EXPECT_THAT(ir, Not(testing::ContainsRegex("%[0-9]|#[0-9]|![0-9a-z]")));
}

TEST_F(CommandLine, RunsChosenPasses) {
  std::string command = "sheer ir --lower alloca \"$EXAMPLES/fib.shr\"";
  EXPECT_THAT(output(command), testing::AllOf(HasSubstr("alloca"), Not(HasSubstr("phi"))));
  EXPECT_THAT(output(command + " --passes mem2reg"),
              testing::AllOf(HasSubstr("phi"), Not(HasSubstr("alloca"))));
}

TEST_F(CommandLine, ReportsATrapWithItsColumnAfterEarlierOutput) {
  write("a.shr", "let xs = [1, 2, 3];\nprint(\"é\"); println(xs[5]);");
  for (const char* run : {"sheer run a.shr", "sheer build a.shr && ./a"}) {
    Outcome outcome = shell(std::string(run) + " 2>&1 | cat");
    EXPECT_EQ(outcome.out, "éa.shr:2:23: runtime error: index 5 is out of range for length 3\n");
    EXPECT_EQ(outcome.status, 101);
  }
}

TEST_F(CommandLine, ReportsAnUnknownCFunctionAtItsDeclaration) {
  write("a.shr", "println(1);\nextern fn absent();\nabsent();");
  for (const char* command : {"sheer run a.shr", "sheer build a.shr"}) {
    Outcome outcome = shell(command);
    EXPECT_THAT(outcome.err, HasSubstr("a.shr:2:11: error: there is no C function `absent`"));
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.status, 1);
  }
}

TEST_F(CommandLine, RunsEachTestApart) {
  write("a.shr", R"(let seed = 1;
var log = [seed];
println("not under test");
test "changes a global" { log.push(2); assert(log == [1, 2]); }
test "traps" { assert(log[1] == 2); }
test "starts afresh" { assert(log == [1]); }
)");
  Outcome outcome = shell("sheer test a.shr");
  EXPECT_EQ(outcome.out,
            "ok     changes a global\nFAILED traps\nok     starts afresh\n2 passed, 1 failed\n");
  EXPECT_THAT(outcome.err, HasSubstr("a.shr:5:26: runtime error: index 1"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(output("sheer test a.shr --only 'starts afresh'"),
            "ok     starts afresh\n1 passed, 0 failed\n");
  EXPECT_EQ(output("sheer run a.shr"), "not under test\n");
}

TEST_F(CommandLine, FailsWhenOutputCannotBeWritten) {
  EXPECT_EQ(shell("sheer ir \"$EXAMPLES/fib.shr\" >/dev/full").status, 1);
  Outcome outcome = shell("sheer \"$EXAMPLES/fib.shr\" >/dev/full");
  EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output: No space left"));
  EXPECT_EQ(outcome.status, 101);
  EXPECT_EQ(shell("timeout 60 sheer -e 'while true { println(1); }' >/dev/full").status, 101);
  EXPECT_EQ(shell("sheer --help >/dev/full").status, 1);
  EXPECT_THAT(shell("sheer generate man >/dev/full").err, testing::StartsWith("error: cannot"));
  EXPECT_EQ(shell("trap '' PIPE; sheer -e 'while true { println(1); }' | head -n 1").out, "1\n");
}

TEST_F(CommandLine, HasAHeapCheckThatFindsALeak) {
  Outcome outcome = shell("SHEER_CHECK_HEAP=1 sheer -O0 -e 'extern fn sheer_allocate(size: int) -> "
                          "*u8; sheer_allocate(8);'");
  EXPECT_THAT(outcome.err, HasSubstr("1 heap blocks were never freed"));
  EXPECT_EQ(outcome.status, 101);
}

} // namespace
} // namespace sheer::test
