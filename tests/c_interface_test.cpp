// Linking with C, and libraries for it. docs/c.md has the examples, which are tests too.

#include "tests/support/sandbox.h"

namespace sheer::test {
namespace {

class WithC : public SandboxTest {
protected:
  void SetUp() override {
    write("helper.c", R"(
      #include <math.h>
      #include <stdio.h>
      #include <stdlib.h>
      static int start;
      __attribute__((constructor)) static void set_up(void) { start = 40; }
      static void bye(void) {}
      int next(int step) { atexit(bye); fprintf(stdout, "[c]"); return start += (int)cbrt(step); })");
    write("main.shr", "extern fn next(step: i32) -> i32;\nprintln(next(8));\n");
    output("gcc -c helper.c && mkdir lib && ar rc lib/libstatic.a helper.o && "
           "gcc -shared -fPIC helper.c -o lib/libshared.so -lm");
  }
};

TEST_F(WithC, EveryKindOfFileWorksInEveryCommand) {
  for (std::string files : {"helper.o", "lib/libstatic.a", "lib/libshared.so", "-L lib -l static",
                            "-Llib -lshared -lm"}) {
    SCOPED_TRACE(files);
    EXPECT_EQ(output("sheer run main.shr " + files), "[c]42\n");
    EXPECT_EQ(output("sheer build main.shr " + files + " && cd lib && ../main"), "[c]42\n");
    EXPECT_EQ(output("sheer repl " + files + " < main.shr"), "[c]42\n");
    EXPECT_THAT(output("sheer trace main.shr " + files), HasSubstr("[c]"));
  }
}

TEST_F(WithC, TestsAreLinkedToo) {
  write("t.shr", "extern fn next(step: i32) -> i32;\ntest \"t\" { assert(next(1) == 41); }");
  EXPECT_THAT(output("sheer test t.shr helper.o"), HasSubstr("1 passed"));
}

TEST_F(WithC, TheReplTakesBackWhatCHasChanged) {
  EXPECT_EQ(shell("sheer repl helper.o", read("main.shr") + ":undo\nnext(1)\n").out,
            "[c]42\n[c]41\n");
}

TEST_F(WithC, AfterTwoDashesAnObjectIsAnArgument) {
  EXPECT_EQ(output("sheer run -e 'println(args());' -- helper.o"), "[\"helper.o\"]\n");
}

TEST_F(WithC, WhatIsMissingIsNamed) {
  write("lacks.shr", "\nextern fn nowhere();\nnowhere();\nexport fn f() {}");
  for (std::string command : {"run", "build", "build --emit shared"})
    EXPECT_THAT(shell("sheer " + command + " lacks.shr helper.o").err,
                testing::StartsWith("lacks.shr:2:11: error: there is no C function `nowhere`"));
  EXPECT_THAT(shell("sheer run main.shr -l nope").err, HasSubstr("there is no `libnope.so`"));
  EXPECT_THAT(shell("sheer run main.shr nope.o").err, HasSubstr("cannot link `nope.o`"));
  EXPECT_THAT(shell("sheer build main.shr --emit shared").err, HasSubstr("needs an `export fn`"));
}

TEST_F(WithC, AnInputIsNeverOverwritten) {
  std::string before = read("helper.o");
  EXPECT_EQ(shell("sheer build main.shr helper.o -o helper.o").status, 2);
  EXPECT_EQ(read("helper.o"), before);
}

TEST_F(WithC, ACallbackThatCKeepsMayChangeAGlobalInAnyLaterCall) {
  write("keep.c", "static void (*kept)(const char*);\n"
                  "void keep(void (*f)(const char*)) { kept = f; }\n"
                  "void fire(void) { kept(\"new\"); }");
  write("keep.shr", R"(
    extern fn keep(f: fn(str));
    extern fn fire();
    var words = ["old"];
    fn replace(word: str) { words = [word; 1000]; }
    fn show() { let before = words; fire(); println(before, words[999]); }
    keep(replace);
    show();)");
  EXPECT_EQ(output("gcc -c keep.c && SHEER_CHECK_HEAP=1 sheer run keep.shr keep.o"),
            "[\"old\"] new\n");
}

TEST_F(WithC, ACallbackAtExitStillHasItsGlobals) {
  write("bye.shr", "extern fn atexit(f: fn()) -> i32;\nvar xs = [1, 2];\nfn bye() { println(xs); "
                   "}\natexit(bye);");
  EXPECT_EQ(output("sheer run bye.shr && sheer build bye.shr && ./bye"), "[1, 2]\n[1, 2]\n");
}

class Library : public SandboxTest {};

TEST_F(Library, HasAHeaderForBothLanguages) {
  write("odd.shr", R"(
    enum Colour { Red, Green }
    struct Pair[T] { class: T, Colour: Colour }
    struct Node { next: *Node, grid: [[u8; 3]; 2], pair: Pair[f32], other: *Later }
    struct Later { node: Node, int: i8, int_: i8, int8_t: i8, INT8_MAX: i8, sum: i8 }
    struct Secret { text: str }
    export fn sum(node: Node, new: &[i32; 2], _: *Secret, it: &(int, bool)) -> Pair[int] {
        new[1] = 7;
        return Pair(int(node.grid[1][2]) + int(node.pair.class), .Green);
    }
    export fn double(x: int) -> int { return 2 * x; })");
  write("use.c", R"(
    #include "odd.h"
    #include "odd.h"
    int main(void) {
      Node node = {0, {{0, 0, 0}, {0, 0, 5}}, {2, Colour_Red}, 0};
      int32_t two[2];
      Pair_int pair = sum(node, two, 0, (tuple_int_bool*)&node);
      return (int)double_(pair.class_ + two[1] + (pair.Colour_ == Colour_Green));
    })");
  output("sheer build odd.shr --emit obj --header odd.h");
  for (std::string compiler : {"gcc -std=c99", "clang-22 -std=c23", "g++ -xc++", "clang-22 -xc++"})
    EXPECT_EQ(shell(compiler + " -Wall -Wextra -Werror use.c -xnone odd.o && ./a.out").status, 30)
        << compiler << read("odd.h");
}

TEST_F(Library, TakesThreadsInTurnAndTrapsWithAPosition) {
  write("log.shr", "var lines = [\"first\"];\n"
                   "export fn note(line: str) { lines.push(line + \"!\"); }\n"
                   "export fn size(at: int) -> int { return lines.len() + lines[at].len(); }\n");
  write("use.c", R"(
    #include "log.h"
    #include <pthread.h>
    #include <stdio.h>
    static void* work(void* line) { for (int i = 0; i < 100000; i++) note(line); return 0; }
    int main(void) {
      pthread_t other;
      pthread_create(&other, 0, work, "other");
      work("own");
      pthread_join(other, 0);
      printf("%ld\n", size(0));
      size(-1);
    })");
  Outcome outcome = shell("sheer build log.shr --emit shared --header log.h && gcc use.c "
                          "./liblog.so -pthread && ./a.out");
  EXPECT_EQ(outcome.out, "200006\n");
  EXPECT_THAT(outcome.err, testing::StartsWith("log.shr:3:60: runtime error: index -1"));
  EXPECT_THAT(output("llvm-nm -D --defined-only -j liblog.so"), "note\nsize\n");
}

} // namespace
} // namespace sheer::test
