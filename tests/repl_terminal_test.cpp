// The REPL through a real pseudo-terminal.

#include "tests/support/sandbox.h"

#include <array>
#include <csignal>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>

namespace sheer::test {
namespace {

constexpr llvm::StringRef prompt = "sheer> ";

class Terminal : public SandboxTest {
protected:
  void SetUp() override { start(); }

  void TearDown() override {
    if (process_ != 0)
      finish(SIGKILL);
  }

  void start() {
    winsize size{.ws_row = 24, .ws_col = 200};
    process_ = forkpty(&terminal_, nullptr, nullptr, &size);
    if (process_ == 0) {
      std::string state = "XDG_STATE_HOME=" + path("state").string();
      std::array<const char*, 3> environment{"TERM=xterm", state.c_str(), nullptr};
      execle(SHEER_BINARY_DIR "/sheer", "sheer", nullptr, environment.data());
      _exit(127);
    }
    expect(":help");
    expect(prompt);
  }

  /// Waits for `text`, and forgets all up to its end.
  void expect(llvm::StringRef text) {
    constexpr int patience = 20'000;
    std::array<char, 4096> piece{};
    while (!llvm::StringRef(unread_).contains(text)) {
      pollfd waiting{terminal_, POLLIN, 0};
      ssize_t size =
          poll(&waiting, 1, patience) > 0 ? ::read(terminal_, piece.data(), piece.size()) : 0;
      ASSERT_GT(size, 0) << "expected " << text.str() << " in " << unread_;
      unread_.append(piece.data(), size);
    }
    unread_.erase(0, unread_.find(text) + text.size());
  }

  /// The editor shows its prompt just before it takes over the terminal.
  void awaitEditor() const {
    for (int tries = 0; tries < 2000 && isCooked(); ++tries)
      usleep(1000);
  }

  void send(llvm::StringRef keys) const {
    ASSERT_EQ(::write(terminal_, keys.data(), keys.size()), static_cast<ssize_t>(keys.size()));
  }

  void type(llvm::StringRef keys) const {
    awaitEditor();
    send(keys);
  }

  void enter(const std::string& keys, const std::string& answer = "") {
    type(keys + "\r");
    expect(answer.empty() ? "\n" : "\n" + answer + "\r\n");
    expect(prompt);
  }

  bool isCooked() const {
    termios modes{};
    tcgetattr(terminal_, &modes);
    return (modes.c_lflag & (ICANON | ECHO)) == (ICANON | ECHO);
  }

  /// Waits for the end, and checks that no process of the REPL's outlives it. Gives the exit
  /// status.
  int finish(int signal = 0) {
    int status = 0;
    kill(process_, signal);
    waitpid(process_, &status, 0);
    EXPECT_TRUE(signal != 0 || isCooked());
    std::string running = "grep -lsE '^[0-9]+ [(]sheer[)] [^Z] [0-9]+ " + std::to_string(process_) +
                          " ' /proc/[0-9]*/stat";
    EXPECT_EQ(shell((signal != 0 ? "sleep 0.5; " : "") + running).out, "");
    close(terminal_);
    process_ = 0;
    return WEXITSTATUS(status);
  }

private:
  pid_t process_ = 0;
  int terminal_ = -1;
  std::string unread_;
};

TEST_F(Terminal, TakesAccentsAndUnfinishedInput) {
  type("let größe = [1,\r");
  expect("...> ");
  enter("2]");
  enter("größe", "[1, 2]");
}

TEST_F(Terminal, InterruptsALoopAndKeepsTheVariables) {
  enter("var xs = [1]");
  type("xs.push(2); println(\"loop\" + \"ing\"); while true {}\r");
  expect("looping");
  send("\x03");
  expect("^C\r\n");
  expect("interrupted");
  expect(prompt);
  enter("xs", "[1]");
}

TEST_F(Terminal, ClearsTheLineOnCtrlC) {
  type("fn unfinished() {\r");
  expect("...> ");
  type("nonsense");
  expect("nonsense");
  // The signal breaks off a read, and after its echo the editor has yet to start the next.
  usleep(100'000);
  send("\x03");
  expect(prompt);
  enter("1 + 1", "2");
}

TEST_F(Terminal, CompletesNamesMembersAndCommands) {
  enter("import math; struct Point { across: int } let origin = Point(7)");
  // A tab completes only if no key follows it at once, which would mean that it was pasted.
  for (auto [start, rest] :
       {std::pair("ori\t", "gin"), {".acr\t", "oss"}, {" + int(math.hyp\t", "ot"}}) {
    type(start);
    expect(rest);
  }
  enter("(3, 4))", "12");
  type(":ty\t");
  expect("pe");
  enter(" origin", "Point");
}

TEST_F(Terminal, CompletesTheMembersOfAnyOperand) {
  enter(R"x(let t = [")": ["a"]])x");
  type("!t[\")\"][0].starts_w\t");
  expect("ith");
  type("(\"b\") && \"a \\\" b\".ends_w\t");
  expect("ith");
  enter(R"(("b"))", "true");
  type("t.ke\t");
  expect("ys");
  type("().re\t");
  expect("remove");
  expect("reverse");
  expect("t.keys().re");
}

TEST_F(Terminal, RecallsAnInputOfSeveralLinesAsOne) {
  type("[1,\r");
  expect("...> ");
  enter("2].sum()", "3");
  enter("\x1b[A", "3");
  type("\x04");
  finish();
  start();
  enter("\x1b[A * 2", "6");
}

TEST_F(Terminal, SaysWhatItUndoes) {
  enter("let x = 1");
  enter(":undo", "took back `let x = 1`");
}

TEST_F(Terminal, CallsMainAfterTheRestOfAPaste) {
  type("var n = 1;\rfn main() -> int { return n * 7; }\rn = 6;\r");
  expect("`main` returned 42");
  expect(prompt);
  enter("n", "6");
}

TEST_F(Terminal, KeepsItsHistoryBetweenRuns) {
  enter("6 * 7", "42");
  enter("1 + 1", "2");
  type("\x04");
  EXPECT_EQ(finish(), 0);
  EXPECT_TRUE(std::filesystem::exists(path("state/sheer/history")));
  start();
  enter("\x1b[A", "2");
  enter("\x12"
        "6",
        "42");
}

TEST_F(Terminal, RunsAPastedProgram) {
  type("println(twice(21));\r\rfn twice(n: int) -> int {\r\tif n < 0 {\r\t\treturn "
       "0;\r\t}\r\treturn n * 2;\r}\r"
       "if twice(1) == 3 {\r\tprintln(0);\r}\relse {\r\tprintln(twice(500));\r}\r");
  expect("\n42\r\n");
  expect("\n1000\r\n");
}

TEST_F(Terminal, GivesTypedLinesToTheProgram) {
  type("println(\"na\" + \"me?\"); read_line()\r");
  expect("name?");
  send("Ada\r");
  expect("\"Ada\"");
}

TEST_F(Terminal, LeavesWithTheStatusOfExit) {
  for (int count = 0; count < 15; ++count)
    enter("let x = 1");
  type("exit(7)\r");
  EXPECT_EQ(finish(), 7);
}

TEST_F(Terminal, LeavesWithSuccessEvenAfterAnError) {
  type("absent\r");
  expect("is not declared");
  expect(prompt);
  type(":quit\r");
  EXPECT_EQ(finish(), 0);
}

TEST_F(Terminal, TakesItsProcessesAlongWhenItIsKilled) {
  type("println(\"loop\" + \"ing\"); while true {}\r");
  expect("looping");
  finish(SIGKILL);
}

} // namespace
} // namespace sheer::test
