// Runs each program in examples/. Its input and expectations are in tests/examples/NAME.txt.

#include "tests/support/expectations.h"
#include "tests/support/modes.h"

namespace sheer::test {
namespace {

class Example : public testing::TestWithParam<Path>, protected Sandbox {};

TEST_P(Example, GivesItsKnownOutput) {
  Path known = sourcePath("tests/examples") / GetParam().filename().replace_extension(".txt");
  ASSERT_TRUE(std::filesystem::exists(known));
  Expectations expected(readFile(known));
  std::vector<Mode> all(modes.begin(), modes.end());
  all.push_back(underValgrind);
  for (const Mode& mode : all) {
    SCOPED_TRACE(mode.name.str());
    expected.check(shell(mode.command(GetParam(), expected.arguments), expected.input), GetParam());
  }
}

/// Those that need C are run by docs/c.md.
std::vector<Path> plainExamples() {
  std::vector<Path> files = programsIn("examples");
  std::erase_if(files, [](const Path& file) { return file.parent_path().filename() == "c"; });
  return files;
}

INSTANTIATE_TEST_SUITE_P(, Example, testing::ValuesIn(plainExamples()),
                         [](const auto& info) { return testName(info.param.stem().string()); });

} // namespace
} // namespace sheer::test
