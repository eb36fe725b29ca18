// `sheer build`: what it makes, and what it leaves alone.

#include "tests/support/sandbox.h"

namespace sheer::test {
namespace {

using Build = SandboxTest;

TEST_F(Build, NeedsNoOtherProgramAndTakesAnyPath) {
  write("my programs/grüß dich.shr", "println(1.5 % 1.0);");
  EXPECT_EQ(output("mkdir 'a b' && env -i PATH= TMPDIR=\"$PWD/a b\" \"$(command -v sheer)\" build "
                   "'my programs/grüß dich.shr' && './grüß dich' && ls 'a b'"),
            "0.5\n");
}

TEST_F(Build, EmitsFilesThatOtherToolsTakeAsTheyAre) {
  write("a.shr", R"(struct Pair[A, B] { first: A, second: B }
fn größe[T](x: T) -> Pair[T, ?f32] { return Pair(x, 0.1); }
var counts: [(str, int): fn(&int) -> [u8; 2]];
println(größe("b a".words()), counts.len(), "1e3".parse_float());
println([1][counts.len() + 1]);
)");
  for (std::string level : {"-O0", "-O2"}) {
    for (const char* rest :
         {"obj && cc a.o", "asm -o a.s && cc a.s", "asm -o a.s && clang a.s",
          "llvm -o a.ll && clang -w a.ll", "bc && clang -w a.bc", "llvm | lli", "bc && lli a.bc"}) {
      std::string command = "sheer build a.shr " + level + " --emit " + rest;
      Outcome outcome =
          shell(command + (llvm::StringRef(rest).contains("lli") ? "" : " && ./a.out"));
      EXPECT_EQ(outcome.out, "Pair(first: [\"b\", \"a\"], second: 0.1) 0 1000.0\n") << command;
      EXPECT_EQ(outcome.err, "a.shr:5:12: runtime error: index 1 is out of range for length 1\n")
          << command;
      EXPECT_EQ(outcome.status, 101) << command;
    }
  }
}

TEST_F(Build, TargetsTheBaselineUnlessToldOtherwise) {
  write("a.shr", "println(args().len().count_ones());");
  EXPECT_THAT(output("sheer build a.shr --emit asm"), Not(HasSubstr("popcnt")));
  EXPECT_THAT(output("sheer build a.shr --emit asm --cpu x86-64-v2"), HasSubstr("popcnt"));
  EXPECT_EQ(output("sheer build a.shr --cpu native && ./a x y z"), "2\n");
}

TEST_F(Build, LeavesEarlierOutputWhenItFails) {
  write("out", "earlier");
  for (const char* wrong : {"let x = ;", "println(y);", "extern fn absent(); absent();"}) {
    write("a.shr", wrong);
    EXPECT_EQ(shell("sheer build a.shr -o out").status, 1) << wrong;
    EXPECT_EQ(read("out"), "earlier") << wrong;
  }
  write("a.shr", "println(1);");
  EXPECT_EQ(shell("trap '' XFSZ; ulimit -f 1; sheer build a.shr --emit llvm -o out").status, 1);
  EXPECT_EQ(output("cat out; ls"), "earliera.shr\nout\n");
}

TEST_F(Build, NeverOverwritesASource) {
  write("a.shr", "import b;");
  write("b.shr", "pub const N = 1;");
  write("script", "println(1);");
  output("ln -s a.shr link");
  for (std::string wrong : {"build a.shr -o a.shr", "build a.shr -o ./b.shr", "build a.shr -o link",
                            "build script", "ir a.shr -o a.shr", "ast a.shr -o a.shr"}) {
    Outcome outcome = shell("sheer " + wrong);
    EXPECT_THAT(outcome.err, HasSubstr("is a source of this program")) << wrong;
    EXPECT_EQ(outcome.status, 2) << wrong;
  }
  EXPECT_EQ(output("cat a.shr b.shr script"), "import b;pub const N = 1;println(1);");
}

TEST_F(Build, ReplacesAProgramThatIsRunning) {
  write("a.shr", "println(read_all());");
  EXPECT_EQ(output("sheer build a.shr && sheer build a.shr | ./a && ./a", "x"), "\nx\n");
}

TEST_F(Build, NamesAFolderThatIsNotThere) {
  Outcome outcome = shell("sheer build -e '' -o absent/out");
  EXPECT_EQ(outcome.err, "error: cannot write `absent/out`: No such file or directory\n");
  EXPECT_EQ(outcome.status, 1);
}

TEST_F(Build, GivesTheSameBytesEachTime) {
  EXPECT_EQ(output("for n in 1 2; do sheer build \"$EXAMPLES/word_count.shr\" -o $n; done; cmp 1 2 "
                   "&& echo same"),
            "same\n");
}

TEST_F(Build, GivesAProgramItsStackWhateverTheLimit) {
  write("a.shr", "fn depth(n: int) -> int { return if n == 0 { 0 } else { depth(n - 1) + 1 }; "
                 "}\nprintln(depth(1_000_000));");
  EXPECT_EQ(output("ulimit -s 256; sheer build -O0 a.shr && ./a && sheer run -O0 a.shr"),
            "1000000\n1000000\n");
}

TEST_F(Build, LeavesOutTheLibraryThatIsNotUsed) {
  EXPECT_THAT(output("sheer ir --raw \"$EXAMPLES/fib.shr\""), Not(HasSubstr("stdlib/")));
  EXPECT_THAT(output("sheer ir --raw -e 'println(max(1, 2));'"), HasSubstr("stdlib/"));
  EXPECT_THAT(output("sheer build \"$EXAMPLES/fib.shr\" && llvm-nm fib"),
              Not(HasSubstr("sheer_parse_float")));
}

} // namespace
} // namespace sheer::test
