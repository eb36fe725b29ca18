// `-g`, with the real gdb.

#include "tests/support/sandbox.h"

namespace sheer::test {
namespace {

constexpr const char* program = R"(struct Point { x: int, y: f32 }
enum Shape { Dot, Circle(float) }
enum Tree { Leaf, Node(Tree, int) }
var visits = 7;

fn scale(point: Point, factor: int, log: &[str]) -> int {
    log.push("scaled");
    visits += 1;
    return point.x * factor;
}

fn main() {
    let name = "Ada";
    var log = [name + "!"];
    let grid = [[1, 2], [3]];
    let others = (Shape.Circle(1.5), Tree.Node(.Leaf, 4), ["k": 'é'], [true; 2], some(5));
    for i in 3..5 {
        let name = i * 10;
        println(scale(Point(name, 0.5), i, &log));
    }
    println(name, log, grid, others, visits);
}
)";

class Debugger : public SandboxTest {
protected:
  void SetUp() override {
    write("p.shr", program);
    output("sheer build -g p.shr");
  }

  void expect(const std::string& command, const std::string& script,
              std::initializer_list<const char*> parts) const {
    write("script", "set breakpoint pending on\n" + script);
    Outcome outcome = shell("LC_ALL=C.UTF-8 gdb -nx -batch -x script --args " + command);
    size_t from = 0;
    for (const char* part : parts) {
      from = outcome.out.find(part, from);
      ASSERT_NE(from, std::string::npos) << part << " in\n" << outcome.out << outcome.err;
    }
  }
};

TEST_F(Debugger, BreaksAndPrintsInAnExecutableAndInTheJit) {
  for (const char* command : {"./p", "sheer run -g p.shr"})
    expect(command,
           "break p.shr:9\nrun\nbacktrace\nprint point\nprint log\nprint visits\n"
           "up\nprint name\nprint i\nprint grid\nprint grid[0][1]\nprint others\n",
           {"#0  scale (point=..., factor=3", "p.shr:9", "#1 ", "in main () at p.shr:19",
            "$1 = Point {x: 30, y: 0.5}", R"(["Ada!", "scaled"])", "$3 = 8", "$4 = 30", "$5 = 3",
            "[1, 2]", "[3]", "$7 = 2", "Circle(1.5)", "Node(0x", "key: \"k\"", "value: 233",
            "[true, true]", "some(5)"});
}

TEST_F(Debugger, StepsByLinesAndOverTheLibrary) {
  expect("./p", "break main\nrun\nnext\nprint name\nnext 5\nstep\nstep\nstep\nfinish\n",
         {"Breakpoint 1, main () at p.shr:13", "\n14\t", "$1 = \"Ada\"", "\n19\t",
          "scale (point=..., factor=3", "\n7\t", "\n8\t", "\n9\t", "$2 = 90"});
}

TEST_F(Debugger, KeepsLinesWhenOptimisedAndStartsInTheProgramsOwnFile) {
  write("m.shr", "pub fn one() -> int { return 1; }");
  write("q.shr", "import m;\nlet o: ?int = m.one();\nlet p = (o, 2);\nprintln(p, args());\n");
  output("sheer build -g -O2 q.shr");
  expect("./q", "break 4\nrun\ninfo locals\necho alive", {"main () at q.shr:4", "alive"});
}

TEST_F(Debugger, PerfIsToldOfJitCode) {
  EXPECT_THAT(
      output("sheer run -g p.shr >/dev/null & wait; cat /tmp/perf-$!.map; rm /tmp/perf-$!.map"),
      testing::ContainsRegex("[0-9a-f]+ [0-9a-f]+ scale\n"));
}

TEST_F(Debugger, ATrapPrintsTheCallsThatLedToIt) {
  write("t.shr", "fn down(n: int) -> int {\n"
                 "    if n == 0 { return \"x\".repeat(-1).len(); }\n"
                 "    return down(n - 1) + 1;\n"
                 "}\n"
                 "fn start() { down(3); }\n"
                 "start();\n");
  for (std::string level : {"-O0", "-O2"}) {
    std::string message = shell("sheer build -g t.shr " + level + " && ./t").err;
    EXPECT_THAT(message, testing::StartsWith("t.shr:2:28: runtime error: "));
    EXPECT_EQ(llvm::StringRef(message).split('\n').second.str(),
              "  called from `down` at t.shr:3:12, 3 times\n"
              "  called from `start` at t.shr:5:14\n"
              "  called from `main` at t.shr:6:1\n");
  }
}

} // namespace
} // namespace sheer::test
