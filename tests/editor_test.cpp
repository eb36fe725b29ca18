// The formatter; and the language server and the extension, whose tests are in editor/.

#include "tests/support/sandbox.h"

namespace sheer::test {
namespace {

class Format : public SandboxTest {
protected:
  void expect(const std::string& given, const std::string& wanted) const {
    EXPECT_EQ(output("sheer fmt -", given), wanted);
    EXPECT_EQ(output("sheer fmt -", wanted), wanted);
  }
};

TEST_F(Format, SpacesByRole) {
  expect("fn f [ T ] ( a : & [ T ; 2 ] , g:fn ( * u8 )->? T ){a [ 0 ]=- g ( & x ) ! .y*- 1;}",
         "fn f[T](a: &[T; 2], g: fn(*u8) -> ?T) { a[0] = -g(&x)!.y * -1; }\n");
  expect("let f=| a,b |a|b;for i in 0 .. n step - 1{return(xs[ 1 .. ],[ : ],. Dot);}",
         "let f = |a, b| a | b;\nfor i in 0..n step -1 { return (xs[1..], [:], .Dot); }\n");
  expect("let x:? ?int=t.0 .1+a[b.. .C];", "let x: ? ?int = t.0 .1 + a[b.. .C];\n");
}

TEST_F(Format, BreaksAndIndents) {
  expect("\xEF\xBB\xBF\n\nif a &&\r\nb\r\n{\r\n\r\n\tf(); g(1,\r\n2);\n\n\n\nh();}\nelse\n{\n}",
         "if a &&\n    b {\n    f();\n    g(1,\n        2);\n\n    h();\n} else {}\n");
  expect("let y = xs\n.map(|x| {\nreturn match x { 1 => 2,\n_ => 3 };\n});",
         "let y = xs\n    .map(|x| {\n        return match x {\n            1 => 2,\n"
         "            _ => 3\n        };\n    });\n");
}

TEST_F(Format, KeepsComments) {
  expect(
      "#!/usr/bin/env sheer\nfn f( /* a */ x:int) // b  \n{   // c\n// d\ng(); /* e\r\n  e */\n  "
      "// f\n}",
      "#!/usr/bin/env sheer\nfn f(/* a */ x: int) // b\n{ // c\n    // d\n    g(); /* e\n  e */\n"
      "    // f\n}\n");
}

TEST_F(Format, RewritesOnlyWhatItCanAndKeepsTheMode) {
  write("in/bad.shr", "let  x = ;");
  write("in/good.shr", "let  x = 1;");
  EXPECT_THAT(shell("chmod 750 in/good.shr; sheer fmt --check in").err,
              HasSubstr("`in/good.shr` is not formatted"));
  EXPECT_EQ(read("in/good.shr"), "let  x = 1;");
  Outcome outcome = shell("sheer fmt in");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::StartsWith("in/bad.shr:1:10: error: "));
  EXPECT_EQ(read("in/bad.shr") + read("in/good.shr"), "let  x = ;let x = 1;\n");
  EXPECT_EQ(output("stat -c %a in/good.shr; ls in"), "750\nbad.shr\ngood.shr\n");
}

TEST_F(Format, HasFormattedTheProject) {
  Outcome outcome =
      shell("cd " SHEER_SOURCE_DIR " && sheer fmt --check bench examples stdlib tests");
  // Some of the tests have syntax errors on purpose.
  EXPECT_THAT(outcome.err,
              testing::AllOf(HasSubstr("tests/errors/"), Not(HasSubstr("is not formatted"))));
}

TEST_F(Format, KeepsEveryTokenHoweverTheyAreSpaced) {
  // `tokens` prints a position, a kind and the text.
  std::string texts = " | sed -E 's/^ *[^ ]+ +[^ ]+ +//'";
  for (const Path& file : filesIn("examples", ".shr")) {
    SCOPED_TRACE(file);
    std::string onePerLine = output("sheer tokens '" + file.string() + "'" + texts);
    std::string formatted = output("sheer fmt -", onePerLine);
    EXPECT_EQ(output("sheer tokens -" + texts, formatted), onePerLine);
    EXPECT_EQ(output("sheer fmt -", formatted), formatted);
  }
}

class Editor : public SandboxTest {};

TEST_F(Editor, PassesWithTheLibrariesOfVsCode) {
  Outcome outcome = shell("node --test '" SHEER_SOURCE_DIR "/tests/editor/*.js'");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, Not(HasSubstr("pass 0")));
}

TEST_F(Editor, HasAnExtensionThatPacks) {
  EXPECT_THAT(shell("npm run --prefix " SHEER_SOURCE_DIR "/editor/vscode package -- -o $PWD/s.vsix "
                    ">/dev/null && python3 -m zipfile -l s.vsix")
                  .out,
              testing::AllOf(HasSubstr("extension/extension.js"),
                             HasSubstr("sheer.tmLanguage.json"),
                             HasSubstr("vscode-languageclient/package.json")));
}

} // namespace
} // namespace sheer::test
