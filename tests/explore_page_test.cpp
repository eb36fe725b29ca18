// Opens the page of `sheer explore` in Chromium, and uses it. The checks are in tests/page/.

#include "tests/support/sandbox.h"

#include <unistd.h>

namespace sheer::test {
namespace {

constexpr llvm::StringRef sumToFour = R"(fn total(n: int) -> int {
    var sum = 0;
    for i in 1..n {
        sum += i;
    }
    return sum;
}
/* One, two,
   three and four. */
println(total(5));
)";

/// Virtual time makes timers fire at once. The other flags keep Chromium itself off the network.
std::string chromium() {
  std::string command = "HOME=$PWD chromium --headless --disable-gpu --user-data-dir=profile "
                        "--window-size=1440,900 --virtual-time-budget=100000 --no-first-run "
                        "--disable-background-networking --disable-component-update "
                        "--disable-sync --disable-quic ";
  // Its sandbox refuses to start as root.
  return geteuid() == 0 ? command + "--no-sandbox " : command;
}

class ExplorePage : public SandboxTest {
protected:
  void SetUp() override {
    if (getenv("CONDA_PREFIX") && shell("command -v chromium").status != 0)
      GTEST_SKIP() << "conda-forge has no Chromium";
  }

  void explore(const std::string& file, llvm::StringRef source, const std::string& options = "") {
    write(file, source);
    Outcome outcome = shell("sheer explore '" + file + "' -o page.html " + options);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  void check(const std::string& name, const std::string& browserOptions = "") {
    write("checked.html", read("page.html") + inlined("browser.js") + inlined("checks.js") +
                              "<script>runCheck(checks." + name + ");</script>");
    Outcome outcome = shell(chromium() + browserOptions + " --dump-dom checked.html");
    EXPECT_THAT(outcome.out, HasSubstr(">Passed.</html>")) << name << '\n' << outcome.err;
  }

private:
  /// The page's policy forbids loading a script, even from a file.
  static std::string inlined(const Path& script) {
    return "<script>" + readFile(sourcePath("tests/page" / script)) + "</script>";
  }
};

TEST_F(ExplorePage, LightsUpTheCounterpartsOfARow) {
  explore("total.shr", sumToFour);
  check("linksRows");
}

TEST_F(ExplorePage, ScrollsToTheCounterpartsOfARow) {
  std::string source;
  for (int number = 0; number < 500; ++number)
    source += "println(" + std::to_string(number) + ");\n";
  explore("long.shr", source);
  check("scrollsToCounterparts");
}

TEST_F(ExplorePage, ExplainsOnHoverAndOnFocus) {
  explore("total.shr", sumToFour);
  check("explainsOnHoverAndFocus");
}

TEST_F(ExplorePage, SwitchesFunctionsByThePickerOrByTheSource) {
  explore("total.shr", sumToFour);
  check("switchesFunctions");
}

TEST_F(ExplorePage, SlidesThroughThePasses) {
  explore("total.shr", sumToFour);
  check("slidesThroughPasses");
}

TEST_F(ExplorePage, StepsThroughATrace) {
  explore("total.shr", sumToFour, "--trace");
  check("stepsThroughTheTrace");
}

TEST_F(ExplorePage, KeepsTheValuesOfEachRecursiveCall) {
  explore("fib.shr", R"(fn fib(n: int) -> int {
    if n < 2 { return n; }
    return fib(n - 1) + fib(n - 2);
}
println(fib(3));)",
          "--trace");
  check("keepsTheValuesOfEachCall");
}

TEST_F(ExplorePage, PlaysATrace) {
  explore("total.shr", sumToFour, "--trace");
  check("playsTheTrace");
}

TEST_F(ExplorePage, SaysHowToGetATrace) {
  explore("total.shr", sumToFour);
  check("saysHowToGetATrace");
}

TEST_F(ExplorePage, WorksByKeyboard) {
  explore("total.shr", sumToFour);
  check("worksByKeyboard");
}

TEST_F(ExplorePage, HidesAndShowsPanes) {
  explore("total.shr", sumToFour);
  check("hidesAndShowsPanes");
}

TEST_F(ExplorePage, StartsInTheSystemsThemeAndSwitches) {
  explore("total.shr", sumToFour);
  check("switchesTheme");
  check("switchesTheme", "--blink-settings=preferredColorScheme=0"); // 0 is dark.
}

TEST_F(ExplorePage, LoadsNothing) {
  explore("total.shr", sumToFour, "--trace");
  check("loadsNothing");
}

TEST_F(ExplorePage, KeepsHostileTextAsText) {
  explore("<b>.shr",
          R"(println("</script><!--<img src=x onerror='document.title=1'>)"
          R"(\"&amp;/*DATA*//*SCRIPT*/");)",
          "--trace");
  check("keepsTextAsText");
}

TEST_F(ExplorePage, ColoursCode) {
  explore("total.shr", sumToFour);
  check("coloursCode");
}

TEST_F(ExplorePage, ShowsAFileOfIr) {
  explore("square.ll", "define i32 @square(i32 %x) {\n  %y = mul i32 %x, %x\n  ret i32 %y\n}\n");
  check("showsAFileOfIr");
}

} // namespace
} // namespace sheer::test
