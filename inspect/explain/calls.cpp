// Calls. One of a well-known function is worded by what it does; any other, by what it passes.

#include "inspect/explain/narrator.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>

namespace sheer::inspect {
namespace {

std::optional<KnownFunction> recognise(const llvm::Function& function) {
  for (auto known : {knownIntrinsic, knownSheerFunction, knownCFunction})
    if (std::optional<KnownFunction> found = known(function))
      if (found->pattern.empty() || fits(found->pattern, function))
        return found;
  return std::nullopt;
}

void noteSourceName(Narrator& narrator, const llvm::Function& function) {
  std::string inSource = llvm::demangle(function.getName());
  if (inSource != function.getName())
    narrator.note("The mangled name stands for `" + shortened(inSource, 68) + "`.");
}

/// " with %a and %b", for the arguments from `first` on.
std::string withArguments(Names& name, const llvm::CallBase& call, unsigned first) {
  Lines arguments;
  for (const llvm::Use& argument : llvm::drop_begin(call.args(), first))
    arguments.push_back(name(argument.get()));
  return arguments.empty() ? "" : " with " + listed(arguments);
}

std::string plainCall(Names& name, const llvm::CallBase& call) {
  const llvm::Value* callee = call.getCalledOperand();
  std::string text;
  if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(callee))
    text = "Runs the assembly code " + inQuotes(assembly->getAsmString());
  else if (llvm::isa<llvm::GlobalValue>(callee))
    text = "Calls " + name(callee);
  else
    text = "Calls the function whose address is in " + name(callee);
  text += withArguments(name, call, 0);
  if (!call.getType()->isVoidTy())
    text += "; the result is " + name(&call);
  return text + (call.doesNotReturn() ? "; it never returns." : ".");
}

std::string whatItDoes(Narrator& narrator, const llvm::CallBase& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (!callee)
    return plainCall(narrator.name, call);
  if (callee->getIntrinsicID() == llvm::Intrinsic::assume && call.hasOperandBundles())
    return "Lets the optimiser assume the facts in the square brackets; they are not checked.";
  noteSourceName(narrator, *callee);
  KnownFunction known = recognise(*callee).value_or(KnownFunction());
  narrator.note(known.note);
  if (known.pattern.empty())
    return plainCall(narrator.name, call);
  std::string text = known.isLaneByLane ? narrator.laneByLane(call, known.pattern)
                                        : narrator.sentence(call, known.pattern);
  // Every variadic function that is known is like printf.
  if (call.arg_size() > callee->arg_size())
    text.insert(
        text.size() - 1,
        (llvm::StringRef(text).contains("; the result is ") ? "; it is filled in" : ", filled in") +
            withArguments(narrator.name, call, callee->arg_size()));
  return text;
}

} // namespace

std::string describeCall(Narrator& narrator, const llvm::CallBase& call) {
  Names& name = narrator.name;
  if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&call))
    narrator.add(llvm::formatv("Control goes to {0} if it returns, and to {1} if it throws.",
                               name(invoke->getNormalDest()), name(invoke->getUnwindDest())));
  if (const auto* jump = llvm::dyn_cast<llvm::CallBrInst>(&call))
    narrator.add("Control goes to " + name(jump->getDefaultDest()) +
                 ", unless that code jumps to one of the blocks in brackets.");
  return whatItDoes(narrator, call);
}

void notePurpose(Narrator& narrator, const llvm::Function& function) {
  noteSourceName(narrator, function);
  KnownFunction known = recognise(function).value_or(KnownFunction());
  if (!known.pattern.empty())
    narrator.add(narrator.anyCall(function, known.pattern));
  narrator.note(known.note);
}

} // namespace sheer::inspect
