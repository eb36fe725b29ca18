// The views that follow a program from its IR to machine code, on Sheer and on other compilers' IR.

#include "tests/support/sandbox.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer::test {
namespace {

using testing::AllOf;

class DeepViews : public SandboxTest {
protected:
  void SetUp() override {
    write("sum.shr", "fn sum_to(n: int) -> int {\n"
                     "    var total = 0;\n"
                     "    for i in 0..n { total += i; }\n"
                     "    return total;\n"
                     "}\n"
                     "println(sum_to(10));\n");
    write("square.c", "#include <stdio.h>\n"
                      "int square(int n) { return n * n; }\n"
                      "int main(void) { printf(\"%d\\n\", square(7)); return 3; }\n");
  }
};

TEST_F(DeepViews, ExplainedIrIsStillIr) {
  EXPECT_THAT(output("sheer ir sum.shr --explain --source"),
              HasSubstr("for i in 0..n { total += i; }"));
  EXPECT_EQ(shell("sheer ir sum.shr --explain --source | llvm-as -o sum.bc").status, 0);
}

TEST_F(DeepViews, PassesShowWhatEachOneChanged) {
  std::string command = "sheer passes sum.shr --only sum_to --lower alloca --passes mem2reg";
  EXPECT_THAT(output(command), AllOf(testing::ContainsRegex("\n-[^\n]*alloca"),
                                     testing::ContainsRegex("\n\\+[^\n]*phi")));
  EXPECT_THAT(output(command + " --summary"), AllOf(HasSubstr("mem2reg"), Not(HasSubstr("= phi"))));
  EXPECT_THAT(output("sheer passes sum.shr --only sum_to"), Not(HasSubstr("@main")));
  EXPECT_THAT(output("sheer passes sum.shr --remarks"), HasSubstr("sum_to"));
}

TEST_F(DeepViews, TraceShowsValuesAndStops) {
  EXPECT_THAT(output("sheer trace sum.shr --only sum_to"),
              AllOf(HasSubstr("phi"), HasSubstr("36")));
  EXPECT_LT(linesOf(shell("sheer trace -e 'while true {}' --steps 20").out).size(), 50U);
}

TEST_F(DeepViews, TraceShowsWhichLanesAreNotSetYet) {
  EXPECT_THAT(output("sheer trace -e 'fn pair(x: f32) -> f32x2 { return f32x2(x, 2); } pair(1);'"),
              AllOf(HasSubstr("<1.0, poison>"), HasSubstr("<1.0, 2.0>")));
}

TEST_F(DeepViews, AssemblyIsForEachTarget) {
  std::string command = "sheer asm -e 'fn mix(a: int, b: int) -> int { return a ^ b; }' ";
  EXPECT_THAT(output(command), HasSubstr("rax, rsi"));
  EXPECT_THAT(output(command + "--syntax att"), HasSubstr("%rsi, %rax"));
  EXPECT_THAT(output(command + "--target aarch64"), HasSubstr("eor"));
  EXPECT_THAT(output(command + "--target riscv64"), HasSubstr("a0, a0, a1"));
  EXPECT_THAT(output(command + "--target wasm32"), HasSubstr("i64.xor"));
}

TEST_F(DeepViews, MachineIrLosesItsVirtualRegisters) {
  std::string command = "sheer mir sum.shr --only sum_to --after ";
  EXPECT_THAT(output(command + "isel"), HasSubstr(":gr64"));
  EXPECT_THAT(output(command + "regalloc"), AllOf(HasSubstr("$rax"), Not(HasSubstr(":gr64"))));
}

TEST_F(DeepViews, GraphvizAcceptsEachKindOfGraph) {
  for (std::string kind : {"cfg", "dom", "dag", "calls"})
    EXPECT_THAT(output("sheer graph sum.shr --kind " + kind + " | dot -Tsvg"), HasSubstr("sum_to"))
        << kind;
}

TEST_F(DeepViews, NamesInAGraphStayText) {
  write("odd.ll", "define void @\"<b>\\22}|{\"() {\n\"<i>\\22\":\n  ret void\n}\n");
  output("sheer graph odd.ll -o odd.svg");
  EXPECT_THAT(read("odd.svg"), AllOf(HasSubstr("&lt;i&gt;"), Not(HasSubstr("<i>"))));
}

TEST_F(DeepViews, ClangsIrRunsBuildsAndIsShown) {
  output("clang-22 -S -emit-llvm square.c && clang-22 -c -emit-llvm square.c");
  for (std::string file : {"square.ll", "square.bc"}) {
    for (const std::string& command :
         {"sheer run " + file, "sheer build " + file + " && ./square"}) {
      Outcome outcome = shell(command);
      EXPECT_EQ(outcome.out, "49\n") << command << outcome.err;
      EXPECT_EQ(outcome.status, 3) << command;
    }
    for (std::string view : {"ir", "ir --explain", "ast", "passes", "mir", "asm", "graph"})
      EXPECT_THAT(output(llvm::formatv("sheer {0} {1}", view, file)), HasSubstr("square")) << view;
    EXPECT_THAT(shell("sheer trace " + file + " --only square").out, HasSubstr("49"));
  }
}

TEST_F(DeepViews, BadIrIsAnErrorWithItsPlace) {
  write("bad.ll", "define i32 @main() {\n  ret i32 %missing\n}\n");
  Outcome outcome = shell("sheer check bad.ll");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("bad.ll:2:"), HasSubstr("%missing")));
}

TEST_F(DeepViews, AreInTheRepl) {
  std::string start = "fn twice(n: int) -> int { return n * 2; }\n";
  EXPECT_THAT(output("sheer", start + ":explain twice"), HasSubstr("; "));
  EXPECT_THAT(output("sheer", start + ":passes twice"), HasSubstr("inline"));
  EXPECT_THAT(output("sheer", start + ":trace twice(21)"), HasSubstr("42"));
}

} // namespace
} // namespace sheer::test
