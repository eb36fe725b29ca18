// The plain-words explanations of IR. In the modules here, each comment is a piece of what has to
// be said, in that order; the meanings are those of LLVM's Language Reference.

#include "inspect/explain/explain.h"
#include "tests/support/sandbox.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/TypeFinder.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include <chrono>
#include <set>

namespace sheer::test {
namespace {

using Lines = std::vector<std::string>;
using testing::ElementsAre;

class Explain : public SandboxTest {
protected:
  /// Every explanation, in the order of the listing.
  std::string explanationOf(const std::string& ir) {
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(ir, error, context_);
    if (!module || llvm::verifyModule(*module, &llvm::errs())) {
      ADD_FAILURE() << error.getLineContents().str() << ": " << error.getMessage().str();
      return "";
    }
    inspect::Explainer explainer(*module);
    std::string text;
    auto add = [&](const auto& subject) {
      for (const std::string& line : explainer.explain(subject)) {
        EXPECT_TRUE(!line.empty() && llvm::all_of(line, llvm::isPrint)) << line;
        text += line + "\n";
      }
    };
    llvm::TypeFinder types;
    types.run(*module, /*onlyNamed=*/false);
    for (const llvm::StructType* type : types)
      add(*type);
    for (const llvm::GlobalVariable& variable : module->globals())
      add(variable);
    for (const llvm::Function& function : *module) {
      add(function);
      for (const llvm::BasicBlock& block : function) {
        add(block);
        for (const llvm::Instruction& instruction : block) {
          add(instruction);
          opcodes.insert(instruction.getOpcode());
        }
      }
    }
    return text;
  }

  void expectComments(const std::string& ir) {
    std::string text = explanationOf(ir);
    size_t position = 0;
    for (llvm::StringRef line : linesOf(ir)) {
      std::string expected = line.split("; ").second.str();
      size_t found = text.find(expected, position);
      ASSERT_NE(found, std::string::npos) << expected << "\nis not in\n" << text.substr(position);
      position = found + expected.size();
    }
  }

  std::set<unsigned> opcodes;

private:
  llvm::LLVMContext context_;
};

constexpr const char* computations = R"(
define void @f(i32 %a, i32 %b, double %x, double %y, ptr %p, i1 %c, <4 x i32> %v, {i8, [2 x i32]} %s) {
  %1 = add i32 %a, %b                  ; Sets %1 to %a plus %b.
  sub i32 %a, %b                       ; Sets %2 to %a minus %b.
  mul i32 %a, %1                       ; %a times %1
  udiv i32 %a, %b                      ; %a divided by %b, as unsigned numbers
  sdiv i32 %a, %b                      ; as signed numbers, rounded towards zero
  urem i32 %a, %b                      ; remainder of %a divided by %b, as unsigned
  srem i32 %a, %b                      ; with the sign of %a
  fneg double %x                       ; %x with its sign flipped
  fadd double %x, 0x3FB999999999999A   ; %x plus 0.1,
  fsub double %x, 2.0                  ; %x minus 2.0,
  fmul double %x, %y                   ; %x times %y
  fdiv double %x, %y                   ; %x divided by %y
  frem double %x, %y                   ; remainder of %x divided by %y
  shl i32 %a, 3                        ; shifted left by 3
  lshr i32 %a, 3                       ; right by 3; zeros come in
  ashr i32 %a, 3                       ; right by 3; copies of the sign bit
  and i32 %a, %b                       ; set in both %a and %b
  or i32 %a, %b                        ; set in %a, in %b or in both
  xor i32 %a, %b                       ; %a and %b differ
  xor i1 %c, true                      ; the opposite of %c
  trunc i32 %a to i8                   ; from i32 to i8, keeping the low bits
  zext i32 %a to i64                   ; from i32 to i64 with zeros
  sext i32 %a to i64                   ; with copies of its sign bit
  fptoui double %x to i8               ; towards zero, as an unsigned i8
  fptosi double %x to i8               ; towards zero, as a signed i8
  uitofp i32 %a to float               ; float nearest to the unsigned integer %a
  sitofp i32 %a to float               ; float nearest to the signed integer %a
  fptrunc double %x to float           ; rounded from double to the less precise float
  fpext double %x to fp128             ; widened from double to fp128
  ptrtoint ptr %p to i64               ; the pointer %p as an integer
  ptrtoaddr ptr %p to i64              ; the bare address in %p
  inttoptr i32 %a to ptr               ; the integer %a as a pointer
  bitcast <4 x i32> %v to <2 x i64>    ; the same bits, read as <2 x i64>
  addrspacecast ptr %p to ptr addrspace(1) ; address space of ptr addrspace(1)
  icmp slt i32 %a, 2                   ; whether %a is less than 2, as signed numbers.
  icmp uge i32 %a, 2                   ; whether %a is at least 2, as unsigned numbers.
  fcmp ole double %x, %y               ; %x is at most %y; false if either is NaN
  fcmp une double %x, %y               ; %x differs from %y; true if either is NaN
  fcmp uno double %x, %y               ; whether %x or %y is NaN
  select i1 %c, i32 %a, i32 %b         ; %a if %c is true, and otherwise to %b
  freeze i32 %a                        ; some fixed value if %a is undef or poison
  %w = add <4 x i32> %v, splat (i32 1) ; Lane by lane, sets %w to %v plus splat (i32 1).
                                       ; `splat`
  extractelement <4 x i32> %v, i32 2   ; lane 2 of the vector %v
  insertelement <4 x i32> %v, i32 %a, i32 1 ; with %a in lane 1
  shufflevector <4 x i32> %v, <4 x i32> %w, <2 x i32> <i32 3, i32 4> ; lanes 3 and 4 of %v and %w
  extractvalue {i8, [2 x i32]} %s, 1, 0 ; element 0 of field 1 of %s
  insertvalue {i8, [2 x i32]} %s, i8 7, 0 ; a copy of %s with 7 as field 0
  %slot = alloca [3 x i16]             ; one [3 x i16] (6 bytes); %slot is its address
  %l = load i32, ptr %p                ; Reads the i32 in memory at %p into %l.
  store i32 %a, ptr %p                 ; Writes the i32 %a to memory at %p.
  getelementptr i32, ptr %p, i32 %a    ; element %a of the i32 array at %p; reads no memory
  fence acquire                        ; reordered
  cmpxchg ptr %p, i32 %a, i32 %b seq_cst monotonic ; stores %b at %p if it holds %a
  %old = atomicrmw umax ptr %p, i32 %a release ; unsigned i32 at %p to at least %a; %old is the old
  va_arg ptr %p, i32                   ; the next variadic argument, of type i32
  %r = call i32 %p(i32 %a, i32 1)      ; whose address is in %p with %a and 1; the result is %r.
  ret void                             ; Returns to the caller, with no value.
})";

constexpr const char* controlFlow = R"(
define i32 @loop(i1 %c, ptr %p) {
entry:                                 ; The function starts here.
  br label %head                       ; Jumps to %head.
head:                                  ; from %entry or %head; a loop starts here.
  %i = phi i32 [0, %entry], [%i, %head] ; Is 0 when control came from %entry, and %i when it came from %head.
  br i1 %c, label %head, label %pick   ; Jumps to %head if %c is true, and otherwise to %pick.
pick:                                  ; Control comes here from %head.
  switch i32 %i, label %end [i32 4, label %far] ; of %i: to %far for 4; otherwise to %end.
far:
  indirectbr ptr %p, [label %asm]      ; block whose address is in %p
asm:
  callbr void asm "nop", "!i"() to label %end [label %end] ; Runs the assembly code "nop".
end:
  ret i32 %i                           ; Returns %i to the caller.
dead:                                  ; never runs
  unreachable                          ; never gets here
}
define void @itanium() personality ptr @g {
  invoke void @g() to label %ok unwind label %pad ; to %ok if it returns, and to %pad if it throws
ok:
  ret void
pad:                                   ; An exception comes here from %0.
  %e = landingpad {ptr, i32} cleanup   ; Receives an exception
  resume {ptr, i32} %e                 ; Sends the exception %e on
}
define void @windows() personality ptr @g {
  invoke void @g() to label %ok unwind label %tidy
tidy:
  %t = cleanuppad within none []       ; Starts the clean-up %t
  cleanupret from %t unwind label %pick ; Ends the clean-up %t; the exception goes on to %pick.
pick:
  %s = catchswitch within none [label %catch] unwind to caller ; to %catch; if it is not caught, it goes on to the caller
catch:
  %h = catchpad within %s []           ; Starts the handler %h
  catchret from %h to label %ok        ; Ends the handler %h and its exception, and jumps to %ok.
ok:
  ret void
}
declare void @g()                      ; Declares @g, which takes nothing, and returns nothing.
)";

TEST_F(Explain, KnowsEveryOpcode) {
  expectComments(computations);
  expectComments(controlFlow);
  // These two exist only inside passes.
  opcodes.insert({llvm::Instruction::UserOp1, llvm::Instruction::UserOp2});
#define HANDLE_INST(number, name, Class) EXPECT_TRUE(opcodes.contains(number)) << #name;
#include <llvm/IR/Instruction.def>
}

// The offsets are those of `struct { char a; long b; short c[4]; }` in C on x86-64.
TEST_F(Explain, WalksTheIndicesOfAnAddress) {
  expectComments(R"(
%S = type {i8, i64, [4 x i16]}         ; %S is a struct of 24 bytes with 3 fields
                                       ; start at bytes 0, 8 and 16.
%0 = type {i32}                        ; %0 is a struct of 4 bytes
@g = global %S zeroinitializer         ; @g is a global %S that starts as all zeros.
define void @f(ptr %p, i64 %i) {
  getelementptr %S, ptr %p, i64 0, i32 1 ; field 1 of the %S at %p, 8 bytes in; reads no memory.
  getelementptr %S, ptr %p, i64 2, i32 2, i64 3 ; element 3 of field 2 of element 2 of the %S array at %p, 70 bytes in
  getelementptr [2 x %0], ptr %p, i64 0, i64 %i ; element %i of the [2 x %0] at %p; reads
  getelementptr i8, ptr %p, i64 -4     ; the address 4 bytes before %p
  getelementptr i8, ptr %p, i64 %i     ; the address %i bytes past %p
  getelementptr %S, ptr %p, <2 x i64> <i64 0, i64 1>, <2 x i32> splat (i32 1) ; Lane by lane
  getelementptr <vscale x 4 x i32>, ptr %p, i64 1 ; array at %p; reads no memory
  load i64, ptr getelementptr (%S, ptr @g, i64 0, i32 1) ; at (@g + 8 bytes)
  ret void
})");
}

TEST_F(Explain, GivesEachFlagItsOwnMeaningJustOnce) {
  std::string ir = R"(
define internal fastcc void @f(i32 %a, float %x, ptr %p) unnamed_addr { ; `internal`
                                       ; `unnamed_addr`
                                       ; `fastcc`
  add nsw i32 %a, 1                    ; `nsw`: no signed wrap
                                       ; `poison`
  mul nuw nsw i32 %a, 3                ; `nuw`: no unsigned wrap
  trunc nuw i32 %a to i8               ; `nuw`: promises that only zeros are cut off
  sdiv exact i32 %a, 4                 ; `exact`: promises that there is no remainder
  or disjoint i32 %a, 1                ; `disjoint`
  zext nneg i32 %a to i64              ; `nneg`
  icmp samesign ult i32 %a, 1          ; `samesign`
  getelementptr inbounds i8, ptr %p, i64 1 ; `inbounds`
  fadd nnan arcp float %x, undef       ; `nnan`
                                       ; `arcp`
                                       ; `undef`
  load atomic volatile i32, ptr %p acquire, align 4 ; `volatile`
                                       ; `acquire`
                                       ; `align 4`: the address is a multiple of 4.
  store i32 %a, ptr %p, align 8
  tail call void %p()                  ; `tail`
  ret void
})";
  expectComments(ir);
  std::string text = explanationOf(ir);
  for (const char* term : {"`nsw`:", "`align ", "`poison`:", "gets a number"})
    EXPECT_EQ(llvm::StringRef(text).count(term), 1U) << term;
}

TEST_F(Explain, SpellsOutAttributes) {
  expectComments(R"(
declare noalias ptr @a(ptr captures(none) dereferenceable(16)) #0 ; `noalias`: the result points to fresh
                                       ; `captures(none)`: the function keeps no copy
                                       ; `dereferenceable(16)`: 16 bytes
                                       ; `#0`
                                       ; `nounwind`: it never throws
                                       ; it may only read its arguments' memory.
                                       ; `"mine"`: a setting
                                       ; `"target-cpu"`: the processor
declare range(i8 -1, 2) i8 @b()        ; the value is from -1 to 1,
declare void @c() memory(read) skipprofile ; `skipprofile`: a specialised attribute
                                       ; it may read any memory, and no more
attributes #0 = { nounwind memory(argmem: read) "target-cpu"="x86-64" "mine" }
)");
}

TEST_F(Explain, SaysWhatWellKnownFunctionsDo) {
  expectComments(R"(
@s = constant [4 x i8] c"%d\0A\00"     ; the text "%d\n" and a closing zero byte
define void @f(ptr %p, ptr %q, i32 %a, <4 x i32> %v, <4 x i1> %m) {
  call void @llvm.memmove(ptr %p, ptr %q, i64 24, i1 false) ; Copies 24 bytes from %q to %p
  call void @llvm.lifetime.end(ptr poison) ; no longer in use
  call {i32, i1} @llvm.usub.with.overflow(i32 %a, i32 1) ; %a minus 1, and whether that overflowed as unsigned
  call <4 x i32> @llvm.smax(<4 x i32> %v, <4 x i32> %v) ; Lane by lane, sets
  call i32 @llvm.vector.reduce.add(<4 x i32> %v) ; the sum of all the lanes of %v
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr %p, <4 x i1> %m) ; %v to memory at %p, only where %m
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p)] ; assume the facts in the square brackets
  call i32 (ptr, ...) @printf(ptr @s, i32 %a) ; Prints the format "%d\n", filled in with %a.
  call void @exit()                    ; Calls @exit.
  call void @free(ptr %p)              ; Calls @free with %p.
  call void @_Z3fooi(i32 1)            ; stands for `foo(int)`
  call void @_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJRKiEEEvPiDpOT_() ; std::vector::_M_realloc_insert`.
  ret void
}
declare i32 @printf(ptr, ...)
declare void @exit()
declare void @_Z3fooi(i32)
declare void @_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJRKiEEEvPiDpOT_()
define void @free(ptr %mine) { ret void }
)");
}

TEST_F(Explain, KnowsSheersOwnNames) {
  expectComments(R"(
%str = type {ptr, i64, ptr}            ; Sheer's string
define void @f(ptr %p, ptr %q, i64 %n) {
  getelementptr %str, ptr %p, i32 0, i32 1 ; field 1 (length)
  call i64 @checked.sub.i64(i64 %n, i64 1, i32 0) ; %n minus 1; traps if that overflows.
                                       ; numbers the source position
  call i8 @checked.i64.to.u8(i64 %n, i32 1) ; %n converted from i64 to u8; traps
  call void @"copy.[str]"(ptr %p, ptr %q) ; Copies the `[str]` at %q to %p.
  call void @drop.all(ptr %p, ptr %q)  ; Calls @drop.all with %p and %q.
  call void @sheer_free(ptr %p, i64 8) ; the heap block of 8 bytes at %p
  ret void
}
declare i64 @checked.sub.i64(i64, i64, i32)
declare i8 @checked.i64.to.u8(i64, i32)
declare void @"copy.[str]"(ptr, ptr)   ; It copies the `[str]` at <argument 2> to <argument 1>.
declare void @drop.all(ptr, ptr)
declare void @sheer_free(ptr, i64)
)");
}

TEST_F(Explain, KnowsSheersVectorHelpers) {
  expectComments(R"(
define void @f(<2 x i8> %v, <2 x float> %w, i64 %n) {
  call <2 x i8> @checked.add.i8x2(<2 x i8> %v, <2 x i8> %v, i32 0) ; Lane by lane,
  call i8 @checked.sum.i8x2(<2 x i8> %v, i32 1) ; the sum of the lanes of %v
  call i64 @checked.lanes(i64 0, i64 2, i64 %n, i32 2) ; the 2 elements from there lie within
  call float @reduce.min.f32x2(<2 x float> %w) ; the least lane of %w
  ret void
}
declare <2 x i8> @checked.add.i8x2(<2 x i8>, <2 x i8>, i32)
declare i8 @checked.sum.i8x2(<2 x i8>, i32)
declare i64 @checked.lanes(i64, i64, i64, i32)
declare float @reduce.min.f32x2(<2 x float>)
)");
}

TEST_F(Explain, KeepsOddNamesOnOneLine) {
  expectComments(R"(
@"a\0Ab" = constant [2 x i8] c"\0D\00" ; @"a\0Ab" is
define void @"drop.x\0Ay"(ptr %"$9{0}") "k\0A"="v" { ; It drops the `x\0Ay` at %"$9{0}".
  ret void
})");
}

TEST_F(Explain, StaysQuickOnALongFunction) {
  std::string ir = "%0 = type {i32}\ndefine void @f(ptr %p) {\n";
  for (int line = 0; line < 30'000; ++line)
    ir += "load %0, ptr %p\n";
  auto start = std::chrono::steady_clock::now();
  EXPECT_THAT(explanationOf(ir + "ret void }"), HasSubstr("the %0 in memory at %p into %30000."));
  // Numbering the function afresh for each line would take minutes.
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(30));
}

TEST_F(Explain, DescribesTheTarget) {
  EXPECT_THAT(inspect::explainTriple(llvm::Triple("aarch64-linux-gnu")),
              ElementsAre(HasSubstr("machine"), HasSubstr("64-bit Arm"),
                          "`linux`: the operating system.", HasSubstr("GNU's C library")));
  EXPECT_THAT(inspect::explainDataLayout("e-m:e-p270:32:32-i8:8:32-i64:64-n8:16:32-S128-p-i"),
              ElementsAre(HasSubstr("little-endian"), HasSubstr("ELF"),
                          HasSubstr("space 270 have 32 bits and are aligned to 4 bytes"),
                          HasSubstr("aligned to 1 byte, or to 4 bytes"),
                          "`i64:64`: 64-bit integers are aligned to 8 bytes.",
                          HasSubstr("8, 16 and 32 bits"), HasSubstr("stack is aligned to 16 bytes"),
                          HasSubstr("not a field"), HasSubstr("not a field")));
  EXPECT_THAT(inspect::explainDataLayout(""), testing::IsEmpty());
}

TEST_F(Explain, KnowsEveryPassOfLlvmsPipelines) {
  std::string unknown = inspect::purposeOfPass("no-such-pass");
  Lines names{"mem2reg", "reg2mem",      "dce",         "newgvn",
              "sink",    "lower-switch", "mergereturn", "lcssa"};
  for (std::string level : {"O1", "O2", "O3"}) {
    std::string pipeline =
        output("opt -passes='default<" + level + ">' -print-pipeline-passes -disable-output");
    llvm::SmallVector<llvm::StringRef> items;
    llvm::SplitString(pipeline, items, ",)\n");
    ASSERT_GT(items.size(), 50U);
    // What comes before a `(` only runs other passes, and these two only manage analyses.
    for (llvm::StringRef item : items)
      if (llvm::StringRef name = item.substr(item.rfind('(') + 1);
          !name.starts_with("require<") && !name.starts_with("invalidate<"))
        names.push_back(name.str());
  }
  for (const std::string& name : names)
    EXPECT_NE(inspect::purposeOfPass(name), unknown) << name;
  EXPECT_THAT(inspect::purposeOfPass("loop-rotate"), HasSubstr("from its top to its bottom"));
}

} // namespace
} // namespace sheer::test
