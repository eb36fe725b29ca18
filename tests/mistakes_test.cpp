// Each mistake in tests/mistakes has to get one message, at the `«`, with the fix that follows
// `--`.

#include "tests/support/sandbox.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/ScopedPrinter.h>

namespace sheer::test {
namespace {

struct Mistake {
  std::string name;
  std::string source;
  std::string fix;
};

std::vector<Mistake> mistakesIn(const Path& file) {
  std::string text = readFile(file);
  std::vector<Mistake> mistakes;
  for (llvm::StringRef section : llvm::split(llvm::StringRef(text).drop_front(3), "\n== ")) {
    auto [name, rest] = section.split('\n');
    auto [source, fix] = rest.split("\n-- ");
    mistakes.push_back({name.str(), source.str() + "\n", fix.rtrim().str()});
  }
  return mistakes;
}

class Mistakes : public SandboxTest {
protected:
  llvm::json::Array messagesFor(const Mistake& mistake) {
    auto [before, after] = llvm::StringRef(mistake.source).split("«");
    std::string json = shell("sheer check --json -", before.str() + after.str()).out;
    return *llvm::cantFail(llvm::json::parse(json)).getAsArray();
  }
};

class MistakesOf : public Mistakes, public testing::WithParamInterface<Path> {};

TEST_P(MistakesOf, GetOneMessageAtTheRightPlaceWithTheFix) {
  for (const Mistake& mistake : mistakesIn(GetParam())) {
    llvm::json::Array messages = messagesFor(mistake);
    SCOPED_TRACE(mistake.name + ": " +
                 llvm::to_string(llvm::json::Value(llvm::json::Array(messages))));
    EXPECT_EQ(messages.size(), 1U);
    if (messages.empty())
      continue;
    const llvm::json::Object& message = *messages.front().getAsObject();
    llvm::StringRef before = llvm::StringRef(mistake.source).split("«").first;
    EXPECT_EQ(message.getInteger("line"), before.count('\n') + 1);
    EXPECT_EQ(message.getInteger("column"), before.size() - before.rfind('\n'));
    EXPECT_THAT(message.getString("help").value_or("").str(), HasSubstr(mistake.fix));
  }
}

INSTANTIATE_TEST_SUITE_P(, MistakesOf, testing::ValuesIn(filesIn("tests/mistakes", ".txt")),
                         [](const auto& info) { return info.param.stem().string(); });

TEST_F(Mistakes, ShowEveryHabit) {
  std::string helps;
  for (const Path& file : filesIn("tests/mistakes", ".txt"))
    for (const Mistake& mistake : mistakesIn(file))
      for (const llvm::json::Value& message : messagesFor(mistake))
        helps += message.getAsObject()->getString("help").value_or("").str() + "\n";

  for (llvm::StringRef advice : {
#define HABIT(pattern, problem, advice) advice,
#include "frontend/syntax/habits.def"
       })
    EXPECT_THAT(helps, HasSubstr(advice.split('{').first.str())) << advice.str();
}

} // namespace
} // namespace sheer::test
