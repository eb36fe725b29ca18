// Source files as people really save them, and files that are too large or no source at all.

#include "tests/support/sandbox.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer::test {
namespace {

std::string repeated(llvm::StringRef text, size_t count) {
  std::string result;
  while (count-- > 0)
    result += text;
  return result;
}

class SourceFiles : public SandboxTest {
protected:
  std::string errorsOf(llvm::StringRef source) {
    write("a.shr", source);
    Outcome outcome = shell("sheer run a.shr");
    EXPECT_EQ(outcome.status, 1);
    return outcome.err;
  }

  std::string outputOf(llvm::StringRef source, const std::string& options = "-O0") {
    write("a.shr", source);
    return output("sheer run a.shr " + options);
  }
};

TEST_F(SourceFiles, MayHaveAByteOrderMarkAndAnyLineEnding) {
  for (std::string ending : {"\n", "\r\n", "\r"}) {
    std::string start = "\xEF\xBB\xBFlet größe\u00A0=\u202F2; // two" + ending;
    EXPECT_EQ(outputOf(start + "\tprintln(größe);"), "2\n");
    EXPECT_EQ(errorsOf(start.append("\tprintln(\"漢\", size);").append(ending)),
              "a.shr:2:15: error: `size` is not declared\n"
              "  2 |     println(\"漢\", size);\n"
              "    |                   ^^^^\n");
  }
}

TEST_F(SourceFiles, MustBeUtf8) {
  EXPECT_THAT(errorsOf("\n// caf\xE9\n"), HasSubstr("a.shr:2:7: error: this file is not UTF-8"));
  EXPECT_THAT(errorsOf({"\xFF\xFEx\0;\0", 6}), HasSubstr("UTF-16"));
  EXPECT_THAT(shell("sheer check /bin/ls").err, HasSubstr("it is binary data"));
}

TEST_F(SourceFiles, CannotSendEscapesToTheTerminal) {
  EXPECT_THAT(errorsOf("x; // \x1b[2J"), Not(HasSubstr("\x1b")));
}

TEST_F(SourceFiles, MustBeReadable) {
  for (auto [path, why] : {std::pair("absent.shr", "No such file"),
                           {"./", "Is a directory"},
                           {"/dev/zero", "64 MiB"}}) {
    Outcome outcome = shell(std::string("sheer run ") + path);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(path), HasSubstr(why)));
    EXPECT_EQ(outcome.status, 1);
  }
}

TEST_F(SourceFiles, MustBePermitted) {
  // Root can read anything, unless it gives up that right.
  Outcome outcome = shell("touch a.shr; chmod 0 a.shr; [ $UID != 0 ] || as='setpriv "
                          "--bounding-set=-dac_override,-dac_read_search'; $as sheer run a.shr");
  EXPECT_EQ(outcome.err, "error: cannot read `a.shr`: Permission denied\n");
  EXPECT_EQ(outcome.status, 1);
}

TEST_F(SourceFiles, MayHaveAnyName) {
  write("größe 漢/é.shr", "import wörter;\nprintln(wörter.zähle()[1]);");
  write("größe 漢/wörter.shr", "pub fn zähle() -> [int] { return [1]; }");
  EXPECT_EQ(shell("sheer build 'größe 漢/é.shr' && ./é").err,
            "größe 漢/é.shr:2:23: runtime error: index 1 is out of range for length 1\n");
}

TEST_F(SourceFiles, AreRefusedPastTheLimitOfNesting) {
  constexpr size_t many = 200'000;
  for (const std::string& source :
       {"let x = " + repeated("(", many) + "1" + repeated(")", many) + ";",
        "let x = " + repeated("!", many) + "true;", "let x = 1" + repeated(" + 1", many) + ";",
        "let x = y" + repeated(".z", many) + ";", repeated("{", many),
        "if a {}" + repeated(" else if a {}", many), "var x: " + repeated("?", many) + "int;"})
    EXPECT_THAT(errorsOf(source), HasSubstr("over the limit of 5000 levels"))
        << source.substr(0, 20);
}

TEST_F(SourceFiles, AreRefusedPastTheLimitOfInstances) {
  // Each function doubles the count: 2 to the 20th in the end.
  std::string source = "f20(1); fn f0[T](x: T) {}\n";
  for (int level = 1; level <= 20; ++level)
    source += llvm::formatv("fn f{0}[T](x: T) {{ f{1}((x,)); f{1}([x]); }\n", level, level - 1);
  EXPECT_THAT(errorsOf(source), HasSubstr("generic instances is over the limit of 100000"));
}

TEST_F(SourceFiles, MayBeLargeBelowTheLimits) {
  EXPECT_EQ(outputOf("let x = args().len() + 1; println(x" + repeated(" + x", 1999) + ");"),
            "2000\n");
  std::string chain = "let n = 1999; if n == 0 {}";
  for (int index = 1; index < 2000; ++index)
    chain += " else if n == " + std::to_string(index) + " { println(n); }";
  EXPECT_EQ(outputOf(chain), "1999\n");
  EXPECT_EQ(outputOf("var table = [" + repeated("7, ", 100'000) +
                         "]; table[0] = 0; println(table.sum());",
                     "-O2"),
            "699993\n");
}

TEST_F(SourceFiles, HaveOnlyTheirFirstErrorsShown) {
  std::string errors = errorsOf(repeated("println(-true);\n", 25));
  EXPECT_EQ(llvm::StringRef(errors).count("error: "), 20U);
  EXPECT_THAT(errors, testing::EndsWith("and 5 more errors\n"));
}

} // namespace
} // namespace sheer::test
