// The packages, the man page and the completions; and the patch in docs/extending.md.

#include "tests/support/sandbox.h"

namespace sheer::test {
namespace {

class Package : public SandboxTest {};

TEST_F(Package, WorksWithNothingElseOnThePath) {
  output(
      "cpack --config " SHEER_BINARY_DIR "/CPackConfig.cmake -B . >/dev/null && "
      "tar xf sheer-*.tar.gz --strip-components=1 && ar x sheer_*.deb && tar xf control.tar.gz && "
      "mkdir deb && tar xf data.tar.gz -C deb && diff -r share deb/usr/share");
  EXPECT_THAT(read("control"), HasSubstr("Recommends: graphviz"));
  EXPECT_THAT(read("share/man/man1/sheer.1"), HasSubstr(".SS sheer lift"));
  for (std::string folder : {"bin", "deb/usr/bin"})
    EXPECT_EQ(output("cp share/doc/sheer/examples/hello.shr .; PATH=$PWD/" + folder +
                     "; sheer hello.shr && sheer build hello.shr && ./hello && sheer explore "
                     "hello.shr -o page.html"),
              "Hello, world!\nHello, world!\n");
  EXPECT_THAT(read("page.html"), HasSubstr("Hello, world!"));
}

TEST_F(Package, HasCompletionsForBash) {
  auto complete = [&](const std::string& words, const std::string& typed) {
    return output("source <(sheer generate bash); COMP_WORDS=(sheer " + words + " '" + typed +
                  "'); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sheer sheer '" + typed +
                  "' ${COMP_WORDS[-2]}; echo ${COMPREPLY[@]}");
  };
  EXPECT_EQ(complete("", "di"), "disasm\n");
  EXPECT_EQ(complete("build", "--hea"), "--header\n");
  EXPECT_EQ(complete("build --emit", "s"), "shared\n");
  EXPECT_EQ(complete("generate", "z"), "zsh\n");
}

TEST_F(Package, CanBeExtendedAsTheGuideSays) {
  std::string guide = readFile(sourcePath("docs/extending.md"));
  auto [command, shown] = llvm::StringRef(guide).split("```sh\n$ ").second.split('\n');
  output(SHEER_SOURCE_DIR "/tests/apply_guide.sh " SHEER_SOURCE_DIR " " SHEER_BINARY_DIR
                          " " SHEER_COMPILE);
  EXPECT_EQ(output("./" + command.str()), shown.split("```").first.str());
}

} // namespace
} // namespace sheer::test
