// Checks each rule of the lifter against the processor: a function around each line of
// lift/instructions.txt runs as it is, and again after lifting.

#include "lift/semantics/rules.h"
#include "tests/support/sandbox.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

namespace sheer::test {
namespace {

using llvm::StringRef;

std::string replaced(StringRef text, StringRef old, StringRef fresh) {
  return llvm::join(llvm::split(text, old), fresh);
}

void expand(StringRef line, std::vector<std::string>& cases) {
  auto [before, rest] = line.split('{');
  auto [choices, after] = rest.split('}');
  if (!choices.empty()) {
    for (StringRef choice : llvm::split(choices, choices.contains('|') ? '|' : ' '))
      expand((before + choice + after).str(), cases);
    return;
  }
  static const llvm::Regex anySize("[ ,](A|C|\\[M\\])([,;]|$)");
  if (!anySize.match(line))
    return cases.push_back(replaced(line, "~", " "));
  for (auto [a, c, size] : {std::array{"al", "cl", "byte"},
                            {"ax", "cx", "word"},
                            {"eax", "ecx", "dword"},
                            {"rax", "rcx", "qword"}})
    expand(
        replaced(replaced(replaced(line, "A", a), "C", c), "[M]", size + std::string(" ptr [rdi]")),
        cases);
}

std::vector<std::string> allCases() {
  std::string table = readFile(sourcePath("tests/lift/instructions.txt"));
  std::vector<std::string> cases;
  for (StringRef line : linesOf(table))
    if (!line.empty() && !line.starts_with('#'))
      expand(line, cases);
  return cases;
}

std::string functionFor(StringRef line, size_t number) {
  auto [flags, code] = line.split(' ');
  std::string keepFlags;
  for (auto [offset, flag] : llvm::enumerate(StringRef("czsopl")))
    if (flags == "all" || flags.contains(flag))
      keepFlags += llvm::formatv("set{0} [rdi+{1}]; ", flag, 56 + offset);
  return llvm::formatv(R"(.type case{0}, @function
case{0}: mov rax,[rdi+16]; mov rcx,[rdi+24]; mov rdx,[rdi+32]; movaps xmm0,[rdi+64]; movaps xmm1,[rdi+80]
  mov rsi,[rdi+40]; cmp rsi,[rdi+48]
  {1}
  {2}
  mov [rdi+16],rax; mov [rdi+24],rcx; mov [rdi+32],rdx; movaps [rdi+64],xmm0; movaps [rdi+80],xmm1; ret
.size case{0}, .-case{0}
)",
                       number, code, keepFlags);
}

/// `s` or `d` if it computes floats of that size.
char floatKindOf(StringRef line) {
  static const llvm::Regex arithmetic(" (add|sub|mul|div|sqrt|cvt[sp][sd]2)[sp]([sd]) ");
  llvm::SmallVector<StringRef> groups;
  return arithmetic.match(line, &groups) ? groups[2].front() : '-';
}

std::string assemblyFor(llvm::ArrayRef<std::string> cases) {
  std::string code = ".intel_syntax noprefix\n";
  std::string table = ".data\n.globl cases, floatKinds\ncases:\n";
  std::string kinds;
  for (auto [number, line] : llvm::enumerate(cases)) {
    code += functionFor(line, number);
    table += ".quad case" + std::to_string(number) + "\n";
    kinds += floatKindOf(line);
  }
  return code + table + ".quad 0\nfloatKinds: .ascii \"" + kinds +
         "\"\n.section .note.GNU-stack,\"\",@progbits\n";
}

class LiftedInstructions : public SandboxTest {};

TEST_F(LiftedInstructions, DoWhatTheProcessorDoes) {
  std::vector<std::string> cases = allCases();
  write("cases.s", assemblyFor(cases));
  std::string real =
      output("clang-22 -std=c23 -O1 " SHEER_SOURCE_DIR "/tests/lift/harness.c cases.s && ./a.out");
  ASSERT_EQ(linesOf(real).size(), cases.size());
  for (const char* command :
       {"sheer lift a.out | sheer run -", "sheer lift --raw a.out | sheer run -O0 -"}) {
    std::string lifted = output(command);
    ASSERT_EQ(linesOf(lifted).size(), cases.size());
    for (auto [line, expected, found] : llvm::zip(cases, linesOf(real), linesOf(lifted)))
      EXPECT_TRUE(found == expected) << line << " after " << command;
  }
}

TEST_F(LiftedInstructions, AreAllTried) {
  std::string all = llvm::join(allCases(), " ") + " ";
  for (StringRef name : lift::allRules().keys()) {
    name.consume_front("once ");
    EXPECT_TRUE(all.contains(" " + name.str() + " ") || all.contains(" " + name.str() + ";"))
        << name.str();
  }
}

} // namespace
} // namespace sheer::test
