// Runs the examples in the README and in docs/. A `sheer` block is a program with its expectations
// in comments. A `console` block is a list of `$ commands`, each followed by what it prints.

#include "tests/support/expectations.h"

namespace sheer::test {
namespace {

std::vector<std::string> blocksOf(const Path& page, const std::string& language) {
  std::string text = readFile(page);
  std::vector<std::string> blocks;
  for (llvm::StringRef rest = text; !(rest = rest.split("```" + language + "\n").second).empty();)
    blocks.push_back(rest.split("```").first.str());
  return blocks;
}

std::vector<Path> pagesWith(const std::string& language) {
  std::vector<Path> pages = filesIn("docs", ".md");
  pages.push_back(sourcePath("README.md"));
  std::erase_if(pages, [&](const Path& page) { return blocksOf(page, language).empty(); });
  return pages;
}

std::string nameOfPage(const testing::TestParamInfo<Path>& info) {
  return testName(info.param.stem().string());
}

class DocPrograms : public testing::TestWithParam<Path>, protected Sandbox {};

TEST_P(DocPrograms, DoWhatTheirCommentsSay) {
  for (const std::string& program : blocksOf(GetParam(), "sheer")) {
    SCOPED_TRACE(program);
    write("doc.shr", program);
    Expectations expected(program);
    if (llvm::StringRef(program).contains("\ntest \""))
      output("sheer test doc.shr");
    Outcome outcome = shell("sheer run doc.shr -- " + expected.arguments, expected.input);
    if (expected.errors.empty())
      expected.check(outcome, "doc.shr");
    for (const auto& [line, text] : expected.errors)
      EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("doc.shr:" + std::to_string(line) + ":"),
                                              HasSubstr(text)));
  }
}

INSTANTIATE_TEST_SUITE_P(, DocPrograms, testing::ValuesIn(pagesWith("sheer")), nameOfPage);

class DocCommands : public testing::TestWithParam<Path>, protected Sandbox {};

TEST_P(DocCommands, PrintWhatIsShown) {
  output("ln -s \"$EXAMPLES\" examples");
  for (const std::string& block : blocksOf(GetParam(), "console")) {
    std::string commands;
    std::string shown;
    for (llvm::StringRef line : linesOf(block)) {
      bool isCommand = line.consume_front("$ ");
      (isCommand ? commands : shown) += line.str() + "\n";
    }
    EXPECT_EQ(shell("exec 2>&1\n" + commands).out, shown) << commands;
  }
}

INSTANTIATE_TEST_SUITE_P(, DocCommands, testing::ValuesIn(pagesWith("console")), nameOfPage);

} // namespace
} // namespace sheer::test
