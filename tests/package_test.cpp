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

/// It compiles only what the patch can change. Those objects go ahead of the libraries that hold
/// the old ones, in the command that links `sheer`.
TEST_F(Package, CanBeExtendedAsTheGuideSays) {
  std::string guide = readFile(sourcePath("docs/extending.md"));
  std::string patch;
  for (llvm::StringRef rest = guide; !(rest = rest.split("```diff\n").second).empty();)
    patch += rest.split("```").first;
  write("guide.patch", patch);
  write("try.sh", llvm::StringRef(guide).split("```sh\n$ ").second.split('\n').first);
  Outcome outcome =
      shell(R"(set -e
    cp -r )" SHEER_SOURCE_DIR R"(/{grammar,frontend,codegen,inspect} .
    git apply guide.patch
    (cd grammar && antlr4 -Dlanguage=Cpp -no-listener -package grammar Sheer.g4)
    { ls grammar/*.cpp frontend/syntax/*.cpp; sed -n 's|^+++ b/\(.*\.cpp\)|\1|p' guide.patch; } | sort -u |
      xargs -P "$(nproc)" -
            I{}) " SHEER_COMPILE R"(-I.- Igrammar - fno - char8_t - w - c{} - o{}.o objects =
                                        $(find "$PWD" - name '*.cpp.o') link =
                                            $(ninja - C) " SHEER_BINARY_DIR R"(
                                                -t commands - s sheer |
                                                sed 's/-Xlinker --dependency-file=[^ ]*//')(
                                                here = $PWD;
                                                cd) " SHEER_BINARY_DIR R"(&&eval
                                                                          "${link/-o sheer /-o "
                                                                          "$here/extended $(echo "
                                                                          "$objects) }")sheer() {
                                              ./ extended "$@";
                                            } source try.sh) ");
      EXPECT_EQ(outcome.out, llvm::StringRef(guide)
                                 .split("```sh\n$ ")
                                 .second.split('\n')
                                 .second.split("```")
                                 .first.str())
      << outcome.err;
}

} // namespace
} // namespace sheer::test
