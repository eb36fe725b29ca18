// The small words on a line: flags, orderings, linkage, calling conventions and metadata.

#include "inspect/explain/narrator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/ScopedPrinter.h>

namespace sheer::inspect {
namespace {

/// A word whose meaning depends on where it stands also has a row named `opcode/word`.
constexpr auto keywords = std::to_array<Wording>({
    {"nsw", "no signed wrap: promises no overflow as signed numbers, or the result is poison"},
    {"nuw", "no unsigned wrap: promises no overflow as unsigned numbers, or the result is poison"},
    {"trunc/nsw", "promises that the signed value is unchanged, or the result is poison"},
    {"trunc/nuw", "promises that only zeros are cut off, or the result is poison"},
    {"exact", "promises that there is no remainder, or the result is poison"},
    {"lshr/exact ashr/exact", "promises that only zeros are shifted out, or the result is poison"},
    {"disjoint", "promises that no bit is set in both, so this is also an addition; else poison"},
    {"nneg", "promises that the operand is not negative, or the result is poison"},
    {"samesign", "promises that both operands have the same sign, or the result is poison"},
    {"inbounds", "promises to stay within the same object, or just past its end; else poison"},
    {"nusw", "promises that adding the signed offset does not wrap the address; else poison"},
    {"getelementptr/nuw",
     "promises that adding the offset, as unsigned, does not wrap; else poison"},

    {"fast", "allows every shortcut with floats, as if they were real numbers; results may change"},
    {"reassoc", "the arithmetic may be regrouped, though that can change the result"},
    {"nnan", "promises that no operand or result is NaN, or the result is poison"},
    {"ninf", "promises that no operand or result is infinite, or the result is poison"},
    {"nsz", "no signed zeros: 0.0 and -0.0 may be taken for each other"},
    {"arcp", "a division may become a multiplication by the reciprocal"},
    {"contract", "may be fused with a neighbour, as in a multiply-add that rounds just once"},
    {"afn", "functions such as sqrt and sin may be approximated"},

    {"volatile", "the access must really happen, and in order with other volatile ones"},
    {"atomic", "other threads see the whole access or none of it"},
    {"unordered", "the weakest ordering: a read gives a value that was really written, no more"},
    {"monotonic", "threads agree on the order of changes to this one address (C++'s relaxed)"},
    {"acquire", "later accesses stay after this, and see what came before the matching release"},
    {"release", "earlier accesses stay before this, for a thread that acquires to see"},
    {"acq_rel", "both acquires and releases: other accesses cross it in neither direction"},
    {"seq_cst", "acquires or releases, and all threads agree on one order of such operations"},
    {"cmpxchg/weak", "it may fail even when the values match, so it belongs in a loop"},
    {"syncscope", "it synchronises only within this scope, not with every thread"},

    {"tail", "the callee uses none of this function's stack slots, so the call may become a jump"},
    {"musttail", "the call must become a jump, so the stack does not grow"},
    {"notail", "the call must not become a jump"},
    {"fastcc", "arguments are passed in whatever way is fastest, not by C's rules"},
    {"coldcc", "a calling convention for rare calls, which disturbs the caller's registers little"},
    {"tailcc", "a calling convention under which calls in tail position always become jumps"},
    {"preserve_mostcc", "a calling convention in which the callee saves most registers"},
    {"preserve_allcc", "a calling convention in which the callee saves nearly all registers"},
    {"win64cc", "arguments are passed as on 64-bit Windows"},
    {"x86_64_sysvcc", "arguments are passed as on x86-64 Linux"},

    {"private", "only this module can use it, and its name is left out of the object file"},
    {"internal", "only this module can use it, like `static` in C"},
    {"available_externally", "a copy for the optimiser to look at; the real one is elsewhere"},
    {"linkonce", "modules may each define it; the linker keeps one, and it may go if unused"},
    {"linkonce_odr",
     "modules may hold equivalent copies, as of a C++ inline function; one is kept"},
    {"weak", "the linker uses this definition only if there is no ordinary one"},
    {"weak_odr", "modules may hold equivalent copies; one is kept, even if it is unused"},
    {"common", "zeroed, and merged with others of its name, like a tentative definition in C"},
    {"appending", "the linker joins the arrays of this name from all modules"},
    {"extern_weak", "if nothing defines it, its address is null rather than an error"},
    {"hidden", "it cannot be seen from outside the executable or shared library"},
    {"protected", "other libraries can see it, but cannot replace it for this one"},
    {"dso_local", "it ends up in the same executable or library, so it can be reached directly"},
    {"unnamed_addr", "its address does not matter, so it may be merged with an identical one"},
    {"local_unnamed_addr", "nothing in this module depends on what its address is"},
    {"dllimport", "it comes from a Windows DLL"},
    {"dllexport", "it is offered to the users of this Windows DLL"},
    {"thread_local", "each thread has its own copy"},
    {"externally_initialized", "something outside may change it before the program starts"},
    {"comdat", "it is in a group that the linker keeps or discards as a whole"},
    {"section", "names the part of the object file that it goes in"},
    {"personality", "names the function that decides, during unwinding, which handler applies"},
    {"gc", "names the garbage collector that the code must work with"},
    {"splat", "a vector with this same value in every lane"},
    {"zeroinitializer", "a value of any type whose every part is zero"},
    {"undef", "any bits at all, which may differ at each use"},

    {"!dbg", "points to debug information, such as a position in the source"},
    {"!tbaa !tbaa.struct", "the type in the source; accesses of unrelated types cannot overlap"},
    {"!llvm.loop", "facts and hints about the loop that this branch closes"},
    {"!prof", "how often each way is expected to be taken"},
    {"!range", "promises that the value is in this range, or it is poison"},
    {"!nonnull", "promises that the pointer read is not null, or it is poison"},
    {"!noundef", "promises that the value read is neither undef nor poison"},
    {"!align", "promises that the pointer read is aligned, or it is poison"},
    {"!alias.scope", "puts this access in groups that `!noalias` can refer to"},
    {"!noalias", "promises that this overlaps no access in the groups listed"},
    {"!invariant.load", "promises that this memory always holds the same value"},
});

void noteKeyword(Narrator& narrator, llvm::StringRef word, llvm::StringRef opcode = "") {
  if (const Wording* wording = lookUpIn(keywords, opcode, word))
    narrator.define(word, wording->text);
}

/// Words, each with whether it is on the line.
using Present = std::initializer_list<std::pair<llvm::StringRef, bool>>;

void noteEach(Narrator& narrator, Present words, llvm::StringRef opcode = "") {
  for (auto [word, isPresent] : words)
    if (isPresent)
      noteKeyword(narrator, word, opcode);
}

void noteAlignment(Narrator& narrator, llvm::MaybeAlign alignment) {
  if (alignment)
    narrator.define(llvm::formatv("align {0}", alignment->value()).str(),
                    llvm::formatv("the address is a multiple of {0}", alignment->value()).str(),
                    "align");
}

void noteConvention(Narrator& narrator, llvm::CallingConv::ID convention) {
  switch (convention) {
  case llvm::CallingConv::C: return;
  case llvm::CallingConv::Fast: return noteKeyword(narrator, "fastcc");
  case llvm::CallingConv::Cold: return noteKeyword(narrator, "coldcc");
  case llvm::CallingConv::Tail: return noteKeyword(narrator, "tailcc");
  case llvm::CallingConv::PreserveMost: return noteKeyword(narrator, "preserve_mostcc");
  case llvm::CallingConv::PreserveAll: return noteKeyword(narrator, "preserve_allcc");
  case llvm::CallingConv::Win64: return noteKeyword(narrator, "win64cc");
  case llvm::CallingConv::X86_64_SysV: return noteKeyword(narrator, "x86_64_sysvcc");
  default:
    narrator.note("It has a special calling convention: its own rules for passing arguments.");
  }
}

void notePromises(Narrator& narrator, const llvm::Instruction& instruction) {
  using llvm::dyn_cast;
  auto each = [&](Present words) { noteEach(narrator, words, instruction.getOpcodeName()); };
  if (llvm::isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(instruction))
    each({{"nuw", instruction.hasNoUnsignedWrap()}, {"nsw", instruction.hasNoSignedWrap()}});
  if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(&instruction))
    each({{"inbounds", address->isInBounds()},
          {"nusw", address->hasNoUnsignedSignedWrap() && !address->isInBounds()},
          {"nuw", address->hasNoUnsignedWrap()}});
  const auto* either = dyn_cast<llvm::PossiblyDisjointInst>(&instruction);
  const auto* compare = dyn_cast<llvm::ICmpInst>(&instruction);
  each({{"exact", llvm::isa<llvm::PossiblyExactOperator>(instruction) && instruction.isExact()},
        {"nneg", llvm::isa<llvm::PossiblyNonNegInst>(instruction) && instruction.hasNonNeg()},
        {"disjoint", either && either->isDisjoint()},
        {"samesign", compare && compare->hasSameSign()}});
  if (llvm::isa<llvm::FPMathOperator>(instruction)) {
    std::string flags = llvm::to_string(instruction.getFastMathFlags());
    for (llvm::StringRef flag : llvm::split(flags, ' '))
      noteKeyword(narrator, flag);
  }
}

void noteAccess(Narrator& narrator, const llvm::Instruction& instruction) {
  using llvm::dyn_cast;
  auto order = [&](llvm::AtomicOrdering ordering) { noteKeyword(narrator, toIRString(ordering)); };
  auto access = [&](const auto& plain) {
    order(plain.getOrdering());
    noteAlignment(narrator, plain.getAlign());
  };
  std::optional<llvm::SyncScope::ID> scope = llvm::getAtomicSyncScopeID(&instruction);
  noteEach(narrator,
           {{"atomic", instruction.isAtomic() && !llvm::isa<llvm::FenceInst>(instruction)},
            {"volatile", instruction.isVolatile()},
            {"syncscope", scope && *scope != llvm::SyncScope::System}});
  if (const auto* load = dyn_cast<llvm::LoadInst>(&instruction))
    access(*load);
  if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction))
    access(*store);
  if (const auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction))
    access(*update);
  if (const auto* fence = dyn_cast<llvm::FenceInst>(&instruction))
    order(fence->getOrdering());
  if (const auto* slot = dyn_cast<llvm::AllocaInst>(&instruction))
    noteAlignment(narrator, slot->getAlign());
  if (const auto* exchange = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    noteEach(narrator, {{"weak", exchange->isWeak()}}, "cmpxchg");
    narrator.note("The first ordering applies if it stores, and the second if it does not.");
    order(exchange->getSuccessOrdering());
    order(exchange->getFailureOrdering());
    noteAlignment(narrator, exchange->getAlign());
  }
}

void noteCall(Narrator& narrator, const llvm::CallBase& call) {
  if (const auto* plain = llvm::dyn_cast<llvm::CallInst>(&call))
    noteEach(narrator, {{"tail", plain->isTailCall() && !plain->isMustTailCall()},
                        {"musttail", plain->isMustTailCall()},
                        {"notail", plain->isNoTailCall()}});
  noteConvention(narrator, call.getCallingConv());
  noteAttributes(narrator, call.getAttributes());
  if (call.hasOperandBundles())
    narrator.define("[ \"name\"(...) ]", "an operand bundle: values for LLVM, not for the callee");
}

void noteMetadata(Narrator& narrator, const auto& owner) {
  llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attached;
  owner.getAllMetadata(attached);
  if (attached.empty())
    return;
  narrator.note(
      "What starts with `!` is metadata: side notes, which are listed at the module's end.");
  llvm::SmallVector<llvm::StringRef, 64> kinds;
  owner.getContext().getMDKindNames(kinds);
  for (auto [kind, node] : attached)
    noteKeyword(narrator, ("!" + kinds[kind]).str());
}

} // namespace

void noteKeywords(Narrator& narrator, const llvm::Instruction& instruction) {
  notePromises(narrator, instruction);
  noteAccess(narrator, instruction);
  if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
    noteCall(narrator, *call);
  for (const llvm::Value* operand : instruction.operand_values())
    if (llvm::isa<llvm::Constant>(operand) && !llvm::isa<llvm::GlobalValue>(operand))
      noteKeyword(narrator, llvm::StringRef(narrator.name(operand)).split(' ').first);
  noteMetadata(narrator, instruction);
}

void noteKeywords(Narrator& narrator, const llvm::GlobalObject& global) {
  noteEach(narrator, {{"private", global.hasPrivateLinkage()},
                      {"internal", global.hasInternalLinkage()},
                      {"available_externally", global.hasAvailableExternallyLinkage()},
                      {"linkonce", global.hasLinkOnceAnyLinkage()},
                      {"linkonce_odr", global.hasLinkOnceODRLinkage()},
                      {"weak", global.hasWeakAnyLinkage()},
                      {"weak_odr", global.hasWeakODRLinkage()},
                      {"common", global.hasCommonLinkage()},
                      {"appending", global.hasAppendingLinkage()},
                      {"extern_weak", global.hasExternalWeakLinkage()},
                      {"dso_local", global.isDSOLocal() && !global.isImplicitDSOLocal()},
                      {"hidden", global.hasHiddenVisibility()},
                      {"protected", global.hasProtectedVisibility()},
                      {"dllimport", global.hasDLLImportStorageClass()},
                      {"dllexport", global.hasDLLExportStorageClass()},
                      {"thread_local", global.isThreadLocal()},
                      {"unnamed_addr", global.hasGlobalUnnamedAddr()},
                      {"local_unnamed_addr",
                       global.getUnnamedAddr() == llvm::GlobalValue::UnnamedAddr::Local},
                      {"section", global.hasSection()},
                      {"comdat", global.hasComdat()}});
  if (const auto* function = llvm::dyn_cast<llvm::Function>(&global)) {
    noteConvention(narrator, function->getCallingConv());
    noteAttributes(narrator, function->getAttributes());
    noteEach(narrator, {{"personality", function->hasPersonalityFn()}, {"gc", function->hasGC()}});
    noteAlignment(narrator, function->getAlign());
  } else if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global)) {
    noteEach(narrator, {{"externally_initialized", variable->isExternallyInitialized()}});
    noteAlignment(narrator, variable->getAlign());
  }
  noteMetadata(narrator, global);
}

void noteIfNumbered(Narrator& narrator, const llvm::Value& value) {
  if (!value.hasName() && !value.getType()->isVoidTy())
    narrator.define(narrator.name(&value),
                    "a value or block with no name gets a number, counting up in each function",
                    "numbers");
}

} // namespace sheer::inspect
