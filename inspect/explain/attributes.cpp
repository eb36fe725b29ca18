// Attributes: facts about a function, a parameter, a result or a call. Most are promises that let
// the optimiser do more; the ones in quotes are settings for the code generator.

#include "inspect/explain/narrator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/ModRef.h>

namespace sheer::inspect {
namespace {

constexpr auto meanings = std::to_array<Wording>({
    // Parameters and results.
    {"noundef", "the value is never undef or poison: each of its bits is a definite 0 or 1"},
    {"nonnull", "the pointer is not null"},
    {"noalias", "memory changed through this pointer is not reached in any other way in the call"},
    {"result/noalias", "the result points to fresh memory, which no other pointer reaches"},
    {"readonly", "the function does not write through this pointer"},
    {"writeonly", "the function does not read through this pointer"},
    {"readnone", "the function neither reads nor writes through this pointer"},
    {"writable", "it is safe to write to this memory, even where the source would not"},
    {"initializes", "the function writes these ranges of bytes before it reads them"},
    {"dead_on_unwind", "if the call throws, the caller does not read what this points to"},
    {"dead_on_return", "once the call is over, the caller does not read what this points to"},
    {"parameter/nofree", "the function does not free what this points to"},
    {"returned", "the function returns this same argument"},
    {"signext", "the small integer is widened with its sign to fill a register"},
    {"zeroext", "the small integer is widened with zeros to fill a register"},
    {"noext", "the small integer is not widened: the rest of its register holds anything"},
    {"inreg", "it is passed in a way special to the target, usually in a register"},
    {"byval", "the callee gets its own copy of what this points to"},
    {"byref", "an argument of this type is passed by its address, and is not copied"},
    {"sret", "the real result is written to this address, which the caller provides"},
    {"inalloca preallocated", "the caller builds the argument in place on the stack"},
    {"elementtype", "the type of what the pointer points to, which this operation needs"},
    {"immarg", "the argument has to be a constant"},
    {"nest", "this points to the variables of an enclosing function"},
    {"nofpclass", "the float is never of the kinds listed"},
    {"allocalign", "this argument is the alignment of the memory that is allocated"},
    {"allocptr", "this argument is the block that is freed or resized"},
    // Functions and calls.
    {"nounwind", "it never throws an exception"},
    {"noreturn", "it never returns in the normal way"},
    {"willreturn", "it always returns or throws: it neither loops for ever nor ends the program"},
    {"mustprogress", "it may be assumed not to loop for ever without any visible effect"},
    {"norecurse", "it never calls itself, directly or through others"},
    {"nofree", "it frees no memory that existed before the call"},
    {"nosync", "it does not synchronise with other threads"},
    {"nocallback", "it does not call back into this module"},
    {"speculatable",
     "it has no effects and is always safe, so it may be called before it is needed"},
    {"nocreateundeforpoison", "its result is undef or poison only if an argument is"},
    {"returns_twice", "it can return more than once, like setjmp"},
    {"convergent", "threads that run in step, as on a GPU, have to reach it together"},
    {"alwaysinline", "its body is copied into each caller whenever that is possible"},
    {"inlinehint", "the source suggests copying its body into its callers"},
    {"noinline", "its body is never copied into a caller"},
    {"optnone", "the optimiser leaves it alone; clang adds this at -O0"},
    {"optsize", "it is optimised for small code as well as for speed"},
    {"minsize", "it is made as small as possible, even if that is slower"},
    {"optdebug", "it is optimised only in ways that keep it easy to debug"},
    {"cold", "it is rarely called, so paths that lead to it are taken to be unlikely"},
    {"hot", "it is called often, so it is worth optimising hard"},
    {"builtin", "this call may be treated as one of the standard function of that name"},
    {"nobuiltin", "it is not to be treated as the standard function of that name"},
    {"nomerge", "calls of it are not merged, so each keeps its own position in the source"},
    {"noduplicate", "calls of it are never duplicated"},
    {"nonlazybind", "its address is looked up when the program loads, not at the first call"},
    {"uwtable", "it gets an unwind table, so that exceptions and debuggers can walk the stack"},
    {"naked", "no code is added to set up or take down its stack frame"},
    {"noredzone", "it does not use the scratch space just past the stack pointer"},
    {"noimplicitfloat", "floating-point and vector registers are used only if the code asks"},
    {"null_pointer_is_valid", "address 0 may hold real data here"},
    {"strictfp", "the rounding mode and the status flags of floating point matter here"},
    {"ssp sspstrong", "if it has buffers on the stack, a guard value detects overruns"},
    {"sspreq", "a guard value on the stack always checks for overruns"},
    {"alignstack", "the stack is aligned to this many bytes"},
    {"allockind", "says whether it allocates, resizes or frees memory, and how"},
    {"allocsize", "these arguments, counted from 0, give the size of the memory that it returns"},
    {"vscale_range", "the least and the most that scalable vectors are scaled by"},
    {"presplitcoroutine", "it is a coroutine that has yet to be split at its suspension points"},
    {"sanitize_address sanitize_hwaddress", "it is to be checked for bad memory accesses"},
    {"sanitize_memory", "it is to be checked for uses of uninitialised memory"},
    {"sanitize_thread", "it is to be checked for data races"},
    // Those in quotes.
    {"target-cpu", "the processor whose instructions may be used"},
    {"tune-cpu", "the processor that the code should run best on"},
    {"target-features", "the extensions of the instruction set that are on (+) or off (-)"},
    {"frame-pointer", "which functions keep a register pointing at their stack frame"},
    {"min-legal-vector-width", "the source itself needs vectors of this many bits"},
    {"prefer-vector-width", "the vectoriser should use vectors of at most this many bits"},
    {"no-trapping-math", "floating-point operations are assumed not to trap"},
    {"no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math",
     "whether the code generator may ignore these special floats"},
    {"denormal-fp-math denormal-fp-math-f32", "whether the tiniest floats are treated as zero"},
    {"stack-protector-buffer-size", "the smallest buffer that calls for a stack guard, if on"},
    {"probe-stack", "a large frame is touched page by page, so that an overflow is caught"},
    {"alloc-family", "memory has to be freed by a function of the same family"},
    {"alloc-variant-zeroed", "names the function that allocates in the same way, but zeroed"},
    {"disable-tail-calls", "whether its calls are kept from becoming jumps"},
    {"function-inline-cost-multiplier", "makes this call seem costlier to inline"},
    {"no-builtins", "no call in it is treated as one of a standard function"},
});

llvm::StringRef verbFor(llvm::ModRefInfo access) {
  return !isModSet(access) ? "read" : !isRefSet(access) ? "write" : "read and write";
}

std::string memoryUse(llvm::MemoryEffects effects) {
  using llvm::IRMemLocation;
  if (effects.doesNotAccessMemory())
    return "it touches no memory that its caller could see";
  if (effects == llvm::MemoryEffects(effects.getModRef()))
    return llvm::formatv("it may {0} any memory{1}", verbFor(effects.getModRef()),
                         isModAndRefSet(effects.getModRef()) ? "" : ", and no more");
  Lines uses;
  for (llvm::ModRefInfo access :
       {llvm::ModRefInfo::ModRef, llvm::ModRefInfo::Ref, llvm::ModRefInfo::Mod}) {
    Lines places;
    for (auto [location, place] : {std::pair(IRMemLocation::ArgMem, "its arguments' memory"),
                                   {IRMemLocation::InaccessibleMem, "hidden state"},
                                   {IRMemLocation::ErrnoMem, "errno"},
                                   {IRMemLocation::Other, "other memory"}})
      if (effects.getModRef(location) == access)
        places.emplace_back(place);
    if (!places.empty())
      uses.push_back(
          verbFor(access).str() + " " +
          (places.size() == 3 && effects.getModRef(IRMemLocation::InaccessibleMem) != access
               ? "ordinary memory"
               : listed(places)));
  }
  return uses.empty() ? "it touches only state that is special to the target"
                      : "it may only " + llvm::join(uses, "; ");
}

std::string captureUse(llvm::CaptureInfo info) {
  if (capturesNothing(info))
    return "the function keeps no copy of the pointer, nor anything of its address";
  if (capturesNothing(info.getOtherComponents()))
    return "the pointer gets out of the function only through the result";
  if (!capturesAnyProvenance(info))
    return "the address may be looked at, but no usable pointer is kept";
  if (!capturesFullProvenance(info))
    return "a copy of the pointer may be kept, but only to read through";
  return "lists what the function may keep of the pointer after it returns";
}

std::string rangeOf(const llvm::ConstantRange& range) {
  if (range.isEmptySet())
    return "the value is always poison";
  bool isSigned = !range.isSignWrappedSet();
  std::string bounds = llvm::toString(range.getLower(), 10, isSigned) + " to " +
                       llvm::toString(range.getUpper() - 1, 10, isSigned);
  if (isSigned)
    return "the value is from " + bounds + ", or it is poison";
  return "the value is from " + bounds +
         (range.isWrappedSet() ? ", wrapping round" : " as unsigned") + ", or it is poison";
}

/// For the attributes whose meaning depends on their argument.
std::optional<std::string> meaningWithArgument(llvm::Attribute attribute) {
  using llvm::Attribute;
  if (attribute.isStringAttribute())
    return std::nullopt;
  switch (attribute.getKindAsEnum()) {
  case Attribute::Memory: return memoryUse(attribute.getMemoryEffects());
  case Attribute::Captures: return captureUse(attribute.getCaptureInfo());
  case Attribute::Range: return rangeOf(attribute.getRange());
  case Attribute::Alignment:
    return "the address is a multiple of " + std::to_string(attribute.getValueAsInt());
  case Attribute::Dereferenceable:
    return counted(attribute.getValueAsInt(), "byte") + " at the pointer can safely be read";
  case Attribute::DereferenceableOrNull:
    return "unless it is null, " + counted(attribute.getValueAsInt(), "byte") +
           " at the pointer can safely be read";
  default: return std::nullopt;
  }
}

/// `place` picks out the few attributes that mean something else on a result or a parameter.
void noteAttribute(Narrator& narrator, llvm::Attribute attribute, llvm::StringRef place) {
  bool isSetting = attribute.isStringAttribute();
  llvm::StringRef kind = isSetting
                             ? attribute.getKindAsString()
                             : llvm::Attribute::getNameFromAttrKind(attribute.getKindAsEnum());
  if (std::optional<std::string> meaning = meaningWithArgument(attribute)) {
    // Another number teaches nothing new, but another form of these two does.
    bool hasForms = kind == "memory" || kind == "captures";
    std::string term = attribute.getAsString();
    return narrator.define(term.size() > 30 ? kind.str() + "(...)" : term, *meaning,
                           hasForms ? "" : kind);
  }
  const Wording* wording = lookUpIn(meanings, place, kind);
  wording = wording ? wording : knownSheerAttribute(kind);
  narrator.define(isSetting ? inQuotes(kind) : kind.str(),
                  wording     ? wording->text
                  : isSetting ? "a setting for the code generator, or for a tool"
                              : "a specialised attribute, which LLVM's Language Reference defines");
}

} // namespace

void noteAttributes(Narrator& narrator, llvm::AttributeList attributes) {
  for (llvm::Attribute attribute : attributes.getRetAttrs())
    noteAttribute(narrator, attribute, "result");
  for (unsigned index : attributes.indexes())
    if (index != llvm::AttributeList::ReturnIndex && index != llvm::AttributeList::FunctionIndex)
      for (llvm::Attribute attribute : attributes.getAttributes(index))
        noteAttribute(narrator, attribute, "parameter");
  if (attributes.hasFnAttrs())
    narrator.note("`#0`, `#1` and so on stand for lists of attributes, at the end of the module.");
  for (llvm::Attribute attribute : attributes.getFnAttrs())
    noteAttribute(narrator, attribute, "function");
}

} // namespace sheer::inspect
