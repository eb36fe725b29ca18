// What happens when the system gets in the way, or the compiler itself fails.

#include "tests/support/sandbox.h"

#include <csignal>

namespace sheer::test {
namespace {

class System : public SandboxTest {
protected:
  /// Sends `signal` to a build while it waits to read an imported file.
  Outcome interruptedBuild(const std::string& signal) {
    write("a.shr", "\nimport slow;");
    // What runs in the background ignores SIGINT, unless `env` undoes that.
    return shell("mkfifo slow.shr; env --default-signal sheer build a.shr & exec 3> slow.shr; "
                 "kill -" +
                 signal + " $!; wait $! 2> /dev/null");
  }
};

TEST_F(System, InterruptsABuildWithoutATrace) {
  write("a", "earlier");
  EXPECT_EQ(interruptedBuild("INT").status, 128 + SIGINT);
  EXPECT_EQ(read("a"), "earlier");
  EXPECT_EQ(output("ls"), "a\na.shr\nslow.shr\n");
}

TEST_F(System, WritesIntoAFolderWithAPercentSign) {
  EXPECT_EQ(output("mkdir 100% && sheer build -e 'println(1);' -o 100%/a && 100%/a && ls 100%"),
            "1\na\n");
}

TEST_F(System, GetsAnInternalErrorThatSaysWhoseFaultItIsAndWhere) {
  Outcome outcome = interruptedBuild("SEGV");
  EXPECT_EQ(outcome.status, 70);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("internal error: Segmentation fault"),
                                          HasSubstr("working on `slow`, at a.shr:2"),
                                          HasSubstr("in the stage `check`"),
                                          HasSubstr("a fault in Sheer, not in your program")));
}

TEST_F(System, DoesNotBlameTheCompilerForACrashOfTheProgram) {
  Outcome outcome = shell("sheer run -e 'extern fn abort(); abort();'");
  EXPECT_THAT(outcome.err, Not(HasSubstr("internal error")));
  EXPECT_NE(outcome.status, 70);
}

TEST_F(System, RunsOutOfDiskWithoutLosingTheEarlierOutput) {
  write("out", "earlier");
  Outcome outcome = shell("ulimit -f 1; sheer ir $EXAMPLES/nbody.shr -o out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write `out`"));
  EXPECT_EQ(read("out"), "earlier");
  EXPECT_EQ(output("ls"), "out\n");
}

TEST_F(System, ClosesAPipeQuietly) {
  write("yes.shr", "while true { println(1); }");
  for (std::string command :
       {"sheer run yes.shr", "sheer build yes.shr && ./yes", "sheer passes $EXAMPLES/nbody.shr"}) {
    Outcome outcome = shell(command + " | head -1 > /dev/null");
    EXPECT_EQ(outcome.status, 128 + SIGPIPE) << command;
    EXPECT_EQ(outcome.err, "") << command;
  }
}

} // namespace
} // namespace sheer::test
