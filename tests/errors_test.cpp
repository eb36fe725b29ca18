// Checks each program in tests/errors: it has to give the errors or warnings in its comments, and
// no others.

#include "frontend/ownership/ownership.h"
#include "stdlib/embedded.h"
#include "tests/support/expectations.h"

#include <set>

namespace sheer::test {
namespace {

struct Reported {
  Message message;
  unsigned line;
  std::string text;
};

std::vector<Reported> errorsIn(const Path& file) {
  Diagnostics diagnostics;
  Checker checker(diagnostics, embedded::module);
  if (ownership::Analyser(checker).analyse(
          checker.check({file, readFile(file)}, Checker::Purpose::Run)))
    diagnostics.append(checker.warnings);

  std::vector<Reported> reported;
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    // An error in an imported file is expected on the first line of the one that imports it.
    bool isHere = diagnostic.span.file->name() == file.string();
    reported.push_back({diagnostic.message, isHere ? diagnostic.span.position().line : 1,
                        diagnostic.text + "; help: " + diagnostic.help});
  }
  return reported;
}

class Errors : public testing::TestWithParam<Path> {};

TEST_P(Errors, AreExactlyThoseExpected) {
  std::multimap<unsigned, std::string> found;
  for (const auto& [message, line, text] : errorsIn(GetParam()))
    found.emplace(line, text);
  std::vector<testing::Matcher<std::pair<const unsigned, std::string>>> expected;
  for (const auto& [line, text] : Expectations(readFile(GetParam())).errors)
    expected.push_back(testing::Pair(line, HasSubstr(text)));
  ASSERT_FALSE(expected.empty());
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(expected));
}

INSTANTIATE_TEST_SUITE_P(, Errors, testing::ValuesIn(programsIn("tests/errors")),
                         [](const auto& info) { return testName(info.param.stem().string()); });

TEST(Messages, AreAllProducedBySomeTest) {
  // These need more than a text file and the front end; other tests have them.
  std::set<Message> produced{Message::NotUtf8, Message::UnknownSymbol, Message::NoLongerFits};
  for (const Path& file : programsIn("tests/errors"))
    for (const Reported& reported : errorsIn(file))
      produced.insert(reported.message);

  std::vector<std::pair<Message, std::string>> all{
#define SHEER_WITHOUT_IR_MESSAGES // import_test.cpp has those
#define MESSAGE(name, text, help) {Message::name, #name},
#include "frontend/source/messages.def"
  };
  for (const auto& [message, name] : all)
    EXPECT_TRUE(produced.contains(message)) << name << " has no test";
}

} // namespace
} // namespace sheer::test
