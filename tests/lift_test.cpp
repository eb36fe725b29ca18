// The round trip: a program is compiled, lifted, and run as IR. It has to do what the binary did.

#include "tests/support/expectations.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace sheer::test {
namespace {

class LiftSandbox : protected Sandbox {
protected:
  void expectRoundTrip(const std::string& lifted, const std::string& input,
                       const std::string& arguments = "") const {
    Outcome real = shell("./program " + arguments, input);
    EXPECT_NE(real.out.size() + real.status, 0U);
    output("sheer lift " + lifted + " -o lifted.ll");
    Outcome again = shell("sheer run lifted.ll -- " + arguments, input);
    EXPECT_EQ(again.out, real.out);
    EXPECT_EQ(again.err, real.err);
    EXPECT_EQ(again.status, real.status);
  }
};

class LiftedC : public testing::TestWithParam<Path>, protected LiftSandbox {};

TEST_P(LiftedC, DoesTheSame) {
  // The six builds take turns at these, and each program starts at another.
  constexpr auto forms =
      std::to_array({"-fPIE -pie", "-fno-pie -no-pie", "-fPIE -pie -fstack-protector-all", "-c"});
  size_t turn = GetParam().stem().string().size();
  for (std::string compiler : {"gcc", "clang-22"}) {
    for (const char* level : {"-O0", "-O1", "-O2"}) {
      std::string form = forms[turn++ % forms.size()];
      std::string command =
          llvm::join_items(' ', compiler, "-std=c23 -w", level, form, GetParam().string());
      SCOPED_TRACE(command);
      output(llvm::join_items(' ', command, form == "-c" ? "-o program.o && gcc program.o" : "",
                              "-o program -lm"));
      expectRoundTrip(form == "-c" ? "program.o" : "program", "apples 3\npears 14\n");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, LiftedC, testing::ValuesIn(filesIn("tests/lift/programs", ".c")),
                         [](const auto& info) { return testName(info.param.stem().string()); });

class LiftedSheer : public testing::TestWithParam<Path>, protected LiftSandbox {};

TEST_P(LiftedSheer, DoesTheSame) {
  Expectations known(readFile(GetParam()));
  output("sheer build -o program $EXAMPLES/" + GetParam().stem().string() + ".shr");
  expectRoundTrip("program", known.input, known.arguments);
}

INSTANTIATE_TEST_SUITE_P(, LiftedSheer, testing::ValuesIn(filesIn("tests/examples", ".txt")),
                         [](const auto& info) { return testName(info.param.stem().string()); });

class Lift : public testing::Test, protected LiftSandbox {
protected:
  void compile(const std::string& source, const std::string& options = "") const {
    write("p.c", source);
    output("clang-22 -std=c23 -w -O1 p.c -o program " + options);
  }
  void compileProgram(const std::string& name) const {
    compile(readFile(sourcePath("tests/lift/programs") / name));
  }
};

TEST_F(Lift, RecoversFib) {
  for (std::string build : {"gcc -O0", "gcc -O1", "clang-22 -O2"}) {
    std::string ir = output(build + " -std=c23 " SHEER_SOURCE_DIR "/tests/lift/programs/fib.c && "
                                    "sheer lift a.out --only fib | tee fib.ll && llvm-as fib.ll");
    EXPECT_THAT(ir, testing::AllOf(HasSubstr("i64 @fib(i64 %arg0)"), HasSubstr("call i64 @fib"),
                                   HasSubstr("icmp"), Not(HasSubstr("alloca"))));
    EXPECT_LT(linesOf(ir).size(), 40U) << ir;
  }
}

TEST_F(Lift, ATrapKeepsItsMessageAndItsStatus) {
  output("sheer build -O0 -o program -e 'let xs = [1]; println(1.5); println(xs[xs.len()]);'");
  expectRoundTrip("program", "");
}

TEST_F(Lift, RawHasTheAssemblyAndRuns) {
  compileProgram("jump_table.c");
  EXPECT_THAT(output("sheer lift --raw program | tee raw.ll"),
              testing::AllOf(HasSubstr("%rax = alloca"),
                             testing::ContainsRegex("; [0-9a-f]+  call printf")));
  EXPECT_EQ(output("sheer run raw.ll"), output("./program"));
}

TEST_F(Lift, DisasmNamesThings) {
  compile(
      R"c(int puts(const char*); int count; int main() { while (count++ < 3) puts("hi\t!"); })c");
  EXPECT_THAT(output("sheer disasm program --only main"),
              testing::AllOf(HasSubstr("entry:\n"), HasSubstr("L1:\n"), HasSubstr("call puts\n"),
                             HasSubstr("dword ptr [count]"), HasSubstr(R"(; "hi\t!")")));
  EXPECT_THAT(output("sheer disasm program --symbols"),
              testing::AllOf(HasSubstr("4  variable  count\n"), HasSubstr("import    puts\n")));
  EXPECT_THAT(output("sheer disasm program --sections"), HasSubstr("code       .text\n"));
  EXPECT_THAT(shell("sheer disasm program --only nope").err,
              HasSubstr("there is no function `nope`"));
}

TEST_F(Lift, TheGraphAndThePageShowBothSides) {
  compileProgram("fib.c");
  for (std::string view : {"graph", "explore --trace"})
    EXPECT_THAT(output("sheer " + view + " program"),
                testing::AllOf(HasSubstr("call fib"), HasSubstr("call i64 @fib")));
}

TEST_F(Lift, RefusesWhatItCannotKeep) {
  for (auto [source, what] : std::initializer_list<std::pair<const char*, const char*>>{
           {"volatile long double x; int main() { x *= x; }", "`fld tbyte ptr [x]` at 0x"},
           {"int main() { __asm__(\"cpuid\"); }", "`cpuid` at 0x"},
           {"int main() { __asm__(\"vpaddd %ymm0, %ymm0, %ymm0\"); }",
            "`vpaddd ymm0, ymm0, ymm0` at 0x"},
           {"_Atomic int n; int main() { n += 2; }", "`lock` at 0x"},
           {"void* malloc(unsigned long n) { return 0; } int main() {}", "this `malloc`"},
           {"thread_local int n; int main() { return ++n; }", "thread-local variables"},
           {"#include <setjmp.h>\njmp_buf b; int main() { return setjmp(b); }", "returns twice"}}) {
    compile(source);
    Outcome outcome = shell("sheer lift program");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(what), HasSubstr(" in `ma")));
  }
}

TEST_F(Lift, KeepsNumbersAndAddressesWithoutPie) {
  compile(R"(int printf(const char*, ...);
    double births[200], table[40][1200];
    volatile long year = 1950, looksLikeAnAddress = 0x402004;
    int main() {
      births[year - 1900] = 51;
      for (int j = 0; j < 1200; j++) for (int i = 1; i < 40; i++) table[i][j] = table[i - 1][j] + j;
      printf("%g %g %x %lx\n", births[50], table[39][year / 2], 0x404040, looksLikeAnAddress);
    })",
          "-fno-pie -no-pie");
  expectRoundTrip("program", "");
}

TEST_F(Lift, SaysWhatIsWrongWithAFile) {
  compile("int main() {}");
  output("llvm-strip program -o stripped; head -c 3000 program > short; "
         "clang-22 --target=aarch64-linux-gnu -c p.c -o foreign");
  for (auto [file, what] : {std::pair{"stripped", "stripped of its symbols"},
                            {"short", "cut short"},
                            {"foreign", "another processor"},
                            {"p.c", "not an ELF file"}})
    for (std::string command : {"sheer lift ", "sheer disasm "})
      EXPECT_THAT(shell(command + file).err, HasSubstr(what));
}

TEST_F(Lift, SurvivesDamage) {
  compile(readFile(sourcePath("tests/lift/programs/jump_table.c")), "-c");
  std::string whole = read("program");
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure has to come again
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string damaged = whole;
    for (int count = 0; count < 4; ++count)
      damaged[random() % damaged.size()] = static_cast<char>(random());
    write("damaged", damaged);
    EXPECT_LE(shell("sheer disasm damaged && sheer lift damaged").status, 1) << round;
  }
}

} // namespace
} // namespace sheer::test
