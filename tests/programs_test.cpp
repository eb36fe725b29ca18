// Runs each program in tests/programs in every mode, and under valgrind.

#include "tests/support/expectations.h"
#include "tests/support/modes.h"

namespace sheer::test {
namespace {

class Program : public testing::TestWithParam<Path>, protected Sandbox {
protected:
  void runIn(const Mode& mode) {
    SCOPED_TRACE(mode.name.str());
    expected.check(shell(mode.command(GetParam(), expected.arguments), expected.input), GetParam());
  }

  Expectations expected{readFile(GetParam())};
};

TEST_P(Program, BehavesTheSameInEveryMode) {
  ASSERT_FALSE(expected.out.empty() && expected.err.empty() && expected.traps.empty() &&
               expected.status == 0)
      << "this program expects nothing";
  for (const Mode& mode : modes)
    runIn(mode);
  if (!expected.isTooLargeForValgrind)
    runIn(underValgrind);
  output("sheer ir '" + GetParam().string() + "' | llvm-as -o /dev/null");
  output("sheer ir -O2 '" + GetParam().string() + "' | llvm-as -o /dev/null");
  output("sheer ast '" + GetParam().string() + "' && sheer ast --typed '" + GetParam().string() +
         "'");
}

INSTANTIATE_TEST_SUITE_P(
    , Program, testing::ValuesIn(programsIn("tests/programs")), [](const auto& info) {
      return testName(
          info.param.lexically_relative(sourcePath("tests/programs")).replace_extension().string());
    });

} // namespace
} // namespace sheer::test
