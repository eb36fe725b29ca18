// LLVM IR as input: old spellings, mistakes, bitcode, other targets, and mangled names.

#include "codegen/import/demangle.h"
#include "codegen/import/read_ir.h"
#include "codegen/import/runnable.h"
#include "tests/support/sandbox.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

#include <set>

namespace sheer::test {
namespace {

using llvm::StringRef;
using testing::ElementsAre;

struct Read {
  explicit Read(StringRef text, std::string name = "a.ll", bool wantsLines = false)
      : file(std::move(name), text), ir(import::readIr(file, context, diagnostics, wantsLines)) {}

  llvm::Module& module() const {
    if (!ir)
      llvm::report_fatal_error(diagnostics.sorted().back().text.c_str());
    return *ir->module;
  }
  std::string printed() const { return llvm::to_string(module()); }
  std::string bitcode() const {
    std::string bytes;
    llvm::raw_string_ostream out(bytes);
    llvm::WriteBitcodeToFile(module(), out);
    return bytes;
  }

  SourceFile file;
  llvm::LLVMContext context;
  Diagnostics diagnostics;
  std::optional<import::ImportedIr> ir;
};

std::string sample(const Path& name) {
  return readFile(sourcePath("tests/ir" / name));
}

/// A function whose body starts on line 2.
std::string function(const std::string& body) {
  return "define i32 @f(i32 %a, i1 %c, ptr %p) {\n" + body + "\n}\n";
}

std::string withCrlf(StringRef text) {
  std::string result;
  for (char letter : text)
    result += letter == '\n' ? "\r\n" : std::string(1, letter);
  return result;
}

struct Mistake {
  Message message;
  std::string text;
  unsigned line;
  std::string marked;
  /// Part of the message or of its help.
  std::string words;
  unsigned labelledLine = 0;
};

std::vector<Mistake> mistakes() {
  using enum Message;
  std::string diamond = "br i1 %c, label %l, label %j\nl:\n%x = add i32 1, 2\nbr label %j\nj:\n";
  return {
      {IrNoTerminator, function("%x = add i32 1, 2\n\nb:\nret i32 0"), 2, "%x = add i32 1, 2",
       "br"},
      {IrNoTerminator, function("ret i32 0\nb:"), 3, "b:", "terminator"},
      {IrAssignedTwice, function("%x = add i32 1, 2\n%x = add i32 3, 4"), 3, "%x", "`%x`", 2},
      {IrAssignedTwice, function("%a = add i32 1, 2"), 2, "%a", "`%a`", 1},
      {IrAssignedTwice, function("%1 = add i32 1, 2\n%1 = add i32 3, 4"), 3, "%1", "`%1`", 2},
      {IrLabelledTwice, function("br label %b\nb:\nret i32 0\nb:\nret i32 1"), 5, "b:", "`b`", 3},
      {IrOutOfOrder, function("%0 = add i32 1, 2"), 2, "%0", "number is 1"},
      {IrStringLength, R"(@s = constant [3 x i8] c"hi\0A\00")", 1, R"(c"hi\0A\00")", "`[4 x i8]`"},
      {IrUndefinedFunction, function("call i32 @puts(ptr %p)\nret i32 0"), 2, "@puts", "declare"},
      {IrUndefinedGlobal, function("store i32 1, ptr @g\nret i32 0"), 2, "@g", "@g = global"},
      {IrUndefinedRegister, function("ret i32 %y"), 2, "%y", "`%y`"},
      {IrUndefinedLabel, function("br label %out"), 2, "%out", "`out:`"},
      {IrUndefinedLabel, function(diamond + "%y = phi i32 [1, %no]\nret i32 0"), 7, "%no", "`no:`"},
      {IrNotABlock, function(diamond + "%y = phi i32 [1, %x]"), 7, "%x", "`%x`", 4},
      {IrNotABlock, function("br label %x\nb:\n%x = add i32 1, 2"), 2, "%x", "`%x`", 4},
      {IrTypeMismatch, function("%x = add i64 1, 2\nret i32 %x"), 3, "%x", "`i64`, but", 2},
      {IrUsedAsOtherType, function("ret i32 %x\nb:\n%x = add i64 1, 2"), 4, "%x", "`i32`", 2},
      {IrWrongConstant, function("%x = fadd double 1.0, 2"), 2, "2", "`1.0`"},
      {IrWrongReturn, function("ret void"), 2, "void", "returns `i32`", 1},
      {IrPhiMissesBlock, function(diamond + "%y = phi i32 [1, %l]\nret i32 0"), 7,
       "%y = phi i32 [1, %l]", "`%0`", 2},
      {IrPhiStrayBlock, function(diamond + "%y = phi i32 [1, %l], [2, %j]\nret i32 0"), 7, "%j",
       "`%j`"},
      {IrNotDominated, function(diamond + "ret i32 %x"), 7, "%x", "phi", 4},
      {IrNotDominated, function("%x = add i32 %x, 1\nret i32 0"), 2, "%x", "`%x`", 2},
      {IrBranchToEntry, function("top:\nbr label %top"), 3, "%top", "`%top`"},
      {IrInvalid, function("%x = plus i32 1, 2"), 2, "plus", "expected instruction opcode"},
      {IrInvalid, function(diamond + "add i32 1, 2\nphi i32 [1, %l], [2, %0]\nret i32 0"), 8,
       "phi i32 [1, %l], [2, %0]", "not grouped at top"},
      {IrInvalid, "\n@g = common global i32 1", 2, "@g", "zero initializer"},
      // Positions are those of the file, though the upgrade has changed the line.
      {IrUndefinedRegister, function("%x = getelementptr {i8**,\ni8*}* %p, i32 %y\nret i32 0"), 3,
       "%y", "`%y`"},
      {IrNotDominated, function(diamond + "getelementptr i8*** %p, i32 %x\nret i32 0"), 7, "%x",
       "`%x`", 4},
      // LLVM's own reader aborts on a broken module that has this flag.
      {IrBranchToEntry,
       function("top:\nbr label %top") +
           "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}",
       3, "%top", "entry"},
      {OverLimit, "@g = global " + std::string(100'000, '{'), 1, "{", "1000 levels"}};
}

TEST(IrMistakes, AreReportedWhereTheyAre) {
  for (const Mistake& mistake : mistakes()) {
    for (const std::string& text : {mistake.text, withCrlf(mistake.text)}) {
      SCOPED_TRACE(text.substr(0, 200));
      Read read(text);
      std::vector<Diagnostic> errors = read.diagnostics.sorted();
      std::erase_if(errors, [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Note;
      });
      EXPECT_FALSE(read.ir);
      ASSERT_EQ(errors.size(), 1U);
      const Diagnostic& error = errors.front();
      EXPECT_EQ(error.message, mistake.message) << error.text;
      EXPECT_EQ(error.span.position().line, mistake.line);
      EXPECT_EQ(error.span.text().str(), mistake.marked);
      EXPECT_THAT(error.text + error.help, HasSubstr(mistake.words));
      EXPECT_EQ(error.labels.empty() ? 0 : error.labels[0].span.position().line,
                mistake.labelledLine);
    }
  }
}

TEST(IrMistakes, NeverEndTheProcess) {
  // LLVM's parser crashes as it upgrades this call.
  EXPECT_FALSE(Read("declare void @llvm.x86.sse2.psll.dq()\n" +
                    function("call void @llvm.x86.sse2.psll.dq()\nret i32 0"))
                   .ir);
  std::string whole = sample("hello_3_4.ll");
  for (size_t cut = 0; cut < whole.size(); cut += 13) {
    Read read(whole.substr(0, cut) + whole.substr(std::min(cut + 5, whole.size())), "a.ll", true);
    EXPECT_NE(read.ir.has_value(), read.diagnostics.hasErrors()) << cut;
  }
}

TEST(IrMessages, AreAllProducedBySomeTest) {
  std::vector<std::string> inputs{sample("hello_3_4.ll"), sample("debug_3_4.ll"), "BC\xC0\xDE"};
  for (const Mistake& mistake : mistakes())
    inputs.push_back(mistake.text);
  std::set<Message> produced;
  for (const std::string& input : inputs)
    for (Read read(input); const Diagnostic& diagnostic : read.diagnostics.sorted())
      produced.insert(diagnostic.message);

  std::vector<std::pair<Message, std::string>> all{
#define MESSAGE(name, text, help) {Message::name, #name},
#include "frontend/source/ir_messages.def"
#undef MESSAGE
  };
  for (const auto& [message, name] : all)
    EXPECT_TRUE(produced.contains(message)) << name << " has no test";
}

TEST(OldIr, GetsOneNoteForEachKindOfSpelling) {
  Read read(withCrlf(function("%x = load i32* %p ; i8*\n%y = load i8** %p\nret i32 %x")));
  std::vector<Diagnostic> notes = read.diagnostics.sorted();
  ASSERT_EQ(notes.size(), 2U);
  for (const Diagnostic& note : notes) {
    EXPECT_EQ(note.severity, Severity::Note);
    EXPECT_EQ(note.span.position().line, 2U);
    EXPECT_EQ(note.help, "today this is `%x = load i32, ptr %p`");
  }
  EXPECT_THAT(read.printed(), HasSubstr("%y = load ptr, ptr %p"));
}

TEST(OldIr, IsNotSeenInStringsOrComments) {
  Read read("; load i32* %p\n@\"i8*\" = constant [9 x i8] c\"load i32*\" /* i8* */\n");
  EXPECT_EQ(read.diagnostics.count(), 0U);
  EXPECT_THAT(read.printed(), HasSubstr("c\"load i32*\""));
}

TEST(OldIr, MayCallAFunctionThatGivesAFunction) {
  for (std::string type : {"void (i32)*", "void (i32)* ()*"})
    EXPECT_THAT(Read("declare void (i32)* @g()\n" + function("call " + type + " @g()\nret i32 0"))
                    .printed(),
                HasSubstr("call ptr @g()"));
}

TEST(OldIr, KeepsItsAddressSpaces) {
  EXPECT_THAT(Read("@g = global i8 addrspace(1)* null\n" +
                   function("%q = load i8 addrspace(1)** @g\nload i8 addrspace(1)* %q\nret i32 0"))
                  .printed(),
              HasSubstr("load i8, ptr addrspace(1) %q"));
}

TEST(Ir, IsKnownByItsNameOrContents) {
  EXPECT_TRUE(import::isIr("a.ll", ""));
  EXPECT_TRUE(import::isIr("a.bc", ""));
  EXPECT_TRUE(import::isIr("-", "BC\xC0\xDE"));
  EXPECT_TRUE(import::isIr("-", "; mine\n  " + function("ret i32 0")));
  EXPECT_FALSE(import::isIr("a.shr", function("ret i32 0")));
  EXPECT_FALSE(import::isIr("-", "var target = 1;\ndefine (\"@\");\n"));
}

TEST(Ir, GetsItsOwnLinesOnRequest) {
  Read read("declare i32 @llvm.ctlz.i32(i32)\n" +
                function("%x = load i32* %p\n\n%y = call i32 @llvm.ctlz.i32(i32 %x)\nret i32 %y"),
            "a.ll", /*wantsLines=*/true);
  const llvm::Function& function = *read.module().getFunction("f");
  std::vector<unsigned> lines;
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    lines.push_back(instruction.getDebugLoc().getLine());
  EXPECT_THAT(lines, ElementsAre(3, 5, 6));
  EXPECT_EQ(function.getSubprogram()->getLine(), 2U);
  EXPECT_EQ(function.getSubprogram()->getFilename(), "a.ll");
  EXPECT_FALSE(llvm::verifyModule(read.module(), &llvm::errs()));
  // Now it has debug information of its own.
  EXPECT_THAT(Read(read.printed(), "b.ll", true).printed(), Not(HasSubstr("filename: \"b.ll\"")));
}

TEST(Ir, KnowsWhereItsGlobalsAreNamed) {
  Read read("@p = global ptr @\"a b\"\ndeclare void @\"a b\"()\ndeclare void @\"\\01_g\"()\n");
  for (auto [name, line] : {std::pair("p", 1U), {"a b", 2}, {"g", 3}})
    EXPECT_EQ(read.ir ? read.ir->spanOf(*read.module().getNamedValue(name)).position().line : 0,
              line);
}

TEST(Ir, LosesOptnone) {
  Read read("define void @f() noinline optnone { ret void }\n"
            "define void @g() noinline { ret void }");
  EXPECT_TRUE(read.module().getFunction("f")->getAttributes().isEmpty());
  EXPECT_TRUE(read.module().getFunction("g")->hasFnAttribute(llvm::Attribute::NoInline));
}

TEST(Ir, IsRetargetedOnlyFromNothingOrAnIntelMac) {
  EXPECT_THAT(Read(function("load i64, ptr %p\nret i32 0")).printed(),
              testing::AllOf(HasSubstr("x86_64-pc-linux-gnu"), HasSubstr("%p, align 8")));
  EXPECT_THAT(Read(sample("hello_3_4.ll")).printed(),
              Not(testing::ContainsRegex("apple|darwin|__TEXT|UNIX2003")));
  Read arm("target triple = \"arm64-apple-macosx\"\ndefine void @main() { ret void }");
  EXPECT_THAT(llvm::toString(import::makeRunnable(arm.module())), HasSubstr("arm64-apple-macosx"));
}

TEST(Bitcode, IsReadOrRefusedHoweverDamaged) {
  std::string whole = Read(sample("hello_3_4.ll"), "a.ll", /*wantsLines=*/true).bitcode();
  EXPECT_THAT(Read(whole, "<stdin>").printed(), HasSubstr("define i32 @product("));
  EXPECT_FALSE(Read("", "a.bc").ir);
  for (size_t place = 4; place < whole.size() * 3 / 4; place += 52) {
    EXPECT_FALSE(Read(whole.substr(0, place), "a.bc").ir) << place;
    std::string damaged = whole;
    damaged[place] ^= 0x55;
    Read read(damaged, "a.bc");
    EXPECT_NE(read.ir.has_value(), read.diagnostics.hasErrors()) << place;
  }
}

class RunnableIr : public SandboxTest {
protected:
  /// Links with nothing but a `_start` and the shared libc.
  Outcome run(StringRef text, const std::string& arguments = "") {
    Read read(text);
    EXPECT_EQ(llvm::toString(import::makeRunnable(read.module())), "");
    write("a.ll", read.printed());
    write("start.s", ".globl _start\n_start: mov %rdx, %r9; pop %rsi; mov %rsp, %rdx\n"
                     "and $-16, %rsp; push %rax; push %rsp; xor %ecx, %ecx; xor %r8d, %r8d\n"
                     "lea main(%rip), %rdi; call __libc_start_main@PLT\n");
    output("clang -w -nostdlib -z noexecstack start.s a.ll -l:libc.so.6 -o a");
    return shell("env -i K=v ./a " + arguments);
  }
};

TEST_F(RunnableIr, MayBeOld) {
  Outcome outcome = run(sample("hello_3_4.ll"));
  EXPECT_EQ(outcome.out, "7 * 6 = 42, i8* 3\n");
  EXPECT_EQ(outcome.status, 5);
  EXPECT_EQ(run(sample("debug_3_4.ll")).status, 9);
}

TEST_F(RunnableIr, StartsAndEndsAsInC) {
  Outcome outcome = run(sample("start_and_end.ll"));
  EXPECT_EQ(outcome.out, "abcdefg");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(read("a.ll"), Not(testing::ContainsRegex("declare dso_local|thread_local")));
}

TEST_F(RunnableIr, GetsItsArgumentsAndEnvironment) {
  Outcome outcome = run("declare i32 @puts(ptr)\n"
                        "define void @exit() { ret void }\n"
                        "define i64 @main(i64 %count, ptr %words, ptr %settings) {\n"
                        "  %word = load ptr, ptr %words\n  call i32 @puts(ptr %word)\n"
                        "  %setting = load ptr, ptr %settings\n  call i32 @puts(ptr %setting)\n"
                        "  ret i64 %count\n}",
                        "x y");
  EXPECT_EQ(outcome.out, "./a\nK=v\n");
  EXPECT_EQ(outcome.status, 3);
}

TEST_F(RunnableIr, NeedsAMain) {
  EXPECT_THAT(llvm::toString(import::makeRunnable(Read("declare i32 @main()").module())),
              HasSubstr("no `main`"));
}

constexpr StringRef rustAdd = "_ZN4main3add17h0123456789abcdefE";
constexpr StringRef rustMethod =
    "_ZN46_$LT$main..P$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE";

TEST(Symbols, AreMadeReadable) {
  EXPECT_EQ(import::readableName("_ZN2ns3addEii"), "ns::add(int, int)");
  EXPECT_EQ(import::readableName(rustAdd), "main::add");
  EXPECT_EQ(import::readableName(rustMethod), "<main::P as core::fmt::Display>::fmt");
  EXPECT_EQ(import::readableName("_RINvC4main3addlE"), "main::add::<i32>");
  for (StringRef plain : {"add", "i", "_Zebra", "_Rest", ""})
    EXPECT_EQ(import::readableName(plain), plain);
}

TEST(Symbols, AnswerToShorterNames) {
  for (StringRef name : {"_ZN2ns3addIiEET_S1_", "int ns::add<int>(int)", "ns::add", "add"})
    EXPECT_TRUE(import::isCalled("_ZN2ns3addIiEET_S1_", name)) << name.str();
  for (StringRef name : {"dd", "ns", "int", "other::add", ""})
    EXPECT_FALSE(import::isCalled("_ZN2ns3addIiEET_S1_", name)) << name.str();
  EXPECT_TRUE(import::isCalled("_Z4nameB5cxx11v", "name"));
  EXPECT_TRUE(import::isCalled("_ZN1AIiElsEi", "A::operator<<"));
  EXPECT_TRUE(import::isCalled(rustAdd, "add"));
  EXPECT_TRUE(import::isCalled("_RINvC4main3addlE", "main::add"));
  EXPECT_TRUE(import::isCalled(rustMethod, "P::fmt"));
}

TEST(Symbols, OfStandardLibrariesAreKnown) {
  for (StringRef symbol :
       {"_ZNKSt6vectorIiSaIiEE4sizeEv", "_ZSt3maxIiERKT_S2_S2_", "_ZN9__gnu_cxx3divExx",
        "_ZN4core3mem4swap17h0123456789abcdefE", "_RNvNtC3std2io5stdin",
        "_ZN42_$LT$$RF$T$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE"})
    EXPECT_TRUE(import::isFromStandardLibrary(symbol)) << symbol.str();
  for (StringRef symbol : {rustAdd, rustMethod, StringRef("_Z3sumSt6vectorIiSaIiEE"), {"std"}})
    EXPECT_FALSE(import::isFromStandardLibrary(symbol)) << symbol.str();
}

} // namespace
} // namespace sheer::test
