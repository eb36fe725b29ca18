// Instructions that move control, or that depend on where it came from, exceptions included.

#include "inspect/explain/narrator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>

namespace sheer::inspect {
namespace {

std::string phi(Narrator& narrator, const llvm::PHINode& node) {
  narrator.note(
      "A value is set in just one place, so a `phi` picks among values where paths meet.");
  unsigned count = node.getNumIncomingValues();
  if (count == 0)
    return "Has no value, because control never comes here.";
  Lines choices;
  for (unsigned index = 0; index < count; ++index) {
    llvm::StringRef from = index == 0   ? "when control came from"
                           : count == 2 ? "when it came from"
                                        : "from";
    choices.push_back(llvm::formatv("{0} {1} {2}", narrator.name(node.getIncomingValue(index)),
                                    from, narrator.name(node.getIncomingBlock(index))));
  }
  return "Is " + (count == 2 ? llvm::join(choices, ", and ") : listed(choices, "and", 4)) + ".";
}

std::string branch(Names& name, const llvm::BranchInst& jump) {
  if (jump.isUnconditional())
    return "Jumps to " + name(jump.getSuccessor(0)) + ".";
  return llvm::formatv("Jumps to {0} if {1} is true, and otherwise to {2}.",
                       name(jump.getSuccessor(0)), name(jump.getCondition()),
                       name(jump.getSuccessor(1)));
}

std::string multiway(Names& name, const llvm::SwitchInst& jump) {
  Lines cases;
  for (const auto& each : jump.cases())
    cases.push_back(name(each.getCaseSuccessor()) + " for " + name(each.getCaseValue()));
  if (cases.empty())
    return "Jumps to " + name(jump.getDefaultDest()) + ", as there are no cases.";
  return llvm::formatv("Jumps by the value of {0}: to {1}; otherwise to {2}.",
                       name(jump.getCondition()), listed(cases, "and", 3),
                       name(jump.getDefaultDest()));
}

std::string landingPad(Narrator& narrator, const llvm::LandingPadInst& pad) {
  if (pad.isCleanup())
    narrator.define("cleanup", "every exception stops here, even one that is not caught here");
  for (unsigned index = 0; index < pad.getNumClauses(); ++index) {
    if (pad.isCatch(index))
      narrator.define("catch", "exceptions of this type stop here; `null` stands for any type");
    else
      narrator.define("filter", "exceptions of any type that is not in this list stop here");
  }
  return narrator.sentence(pad, "Receives an exception from an `invoke`; $r says which one");
}

/// Where an exception goes next. No block means out of the function.
std::string onward(Names& name, const llvm::BasicBlock* block) {
  return block ? name(block) : "the caller";
}

std::string dispatch(Names& name, const llvm::CatchSwitchInst& choice) {
  Lines handlers;
  for (const llvm::BasicBlock* handler : choice.handlers())
    handlers.push_back(name(handler));
  return llvm::formatv("Offers the exception to {0}; if it is not caught, it goes on to {1}.",
                       listed(handlers), onward(name, choice.getUnwindDest()));
}

} // namespace

std::optional<std::string> describeControl(Narrator& narrator,
                                           const llvm::Instruction& instruction) {
  using llvm::cast;
  using llvm::Instruction;
  auto say = [&](llvm::StringRef pattern) { return narrator.sentence(instruction, pattern); };
  Names& name = narrator.name;
  switch (instruction.getOpcode()) {
  case Instruction::Ret:
    return say(instruction.getNumOperands() == 0 ? "Returns to the caller, with no value"
                                                 : "Returns $0 to the caller");
  case Instruction::Br: return branch(name, cast<llvm::BranchInst>(instruction));
  case Instruction::Switch: return multiway(name, cast<llvm::SwitchInst>(instruction));
  case Instruction::IndirectBr: return say("Jumps to the listed block whose address is in $0");
  case Instruction::Unreachable:
    return say("Promises that control never gets here; if it does, anything may happen");
  case Instruction::PHI: return phi(narrator, cast<llvm::PHINode>(instruction));
  case Instruction::LandingPad:
    return landingPad(narrator, cast<llvm::LandingPadInst>(instruction));
  case Instruction::Resume: return say("Sends the exception $0 on its way, up to the caller");
  case Instruction::CatchSwitch: return dispatch(name, cast<llvm::CatchSwitchInst>(instruction));
  case Instruction::CatchPad:
    return say("Starts the handler $r, which catches the exception if it matches");
  case Instruction::CatchRet: return say("Ends the handler $0 and its exception, and jumps to $1");
  case Instruction::CleanupPad:
    return say("Starts the clean-up $r, which runs as an exception passes through");
  case Instruction::CleanupRet:
    return llvm::formatv("Ends the clean-up {0}; the exception goes on to {1}.",
                         name(instruction.getOperand(0)),
                         onward(name, cast<llvm::CleanupReturnInst>(instruction).getUnwindDest()));
  default: return std::nullopt;
  }
}

} // namespace sheer::inspect
