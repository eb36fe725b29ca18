// The verifier gives only text, so the rules of control flow and SSA are checked again here, where
// the instructions at fault are to hand.

#include "codegen/import/explain.h"
#include "codegen/import/tokens.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>

namespace sheer::import {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::StringRef;

const BasicBlock* firstNotIn(const auto& blocks, const auto& others) {
  for (const BasicBlock* block : blocks)
    if (!llvm::is_contained(others, block))
      return block;
  return nullptr;
}

class Explainer {
public:
  Explainer(const SourceFile& file, const ParsedIr& parsed, Diagnostics& diagnostics)
      : tokens_(file), parsed_(parsed), numbers_(parsed.module.get()), diagnostics_(diagnostics) {}

  void explain(StringRef complaint) {
    size_t before = diagnostics_.count();
    for (llvm::Function& function : *parsed_.module)
      if (!function.isDeclaration())
        checkFunction(function);
    if (diagnostics_.count() == before)
      diagnostics_.report(placeOf(complaint), Message::IrInvalid, complaint.split('\n').first);
  }

private:
  std::string nameOf(const llvm::Value& value) {
    std::string name;
    llvm::raw_string_ostream out(name);
    value.printAsOperand(out, /*PrintType=*/false, numbers_);
    return name;
  }

  Span spanOf(const llvm::Value& value) const { return parsed_.locations.lookup(&value); }
  size_t firstTokenOf(const llvm::Value& value) const { return tokens_.at(spanOf(value).begin); }

  /// Where `user` names `operand`.
  Span spanOfOperand(const Instruction& user, const llvm::Value& operand) {
    std::string name = nameOf(operand);
    for (size_t index = firstTokenOf(user), end = tokens_.at(spanOf(user).end); index < end;
         ++index)
      if (tokens_[index] == name && tokens_[index + 1] != "=")
        return tokens_.span(index);
    return spanOf(user);
  }

  void checkFunction(llvm::Function& function) {
    numbers_.incorporateFunction(function);
    if (hasRepeatedLabel(function))
      return;
    llvm::DominatorTree dominators(function);
    for (const Instruction& instruction : llvm::instructions(function)) {
      if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction); phi && !fitsItsBlock(*phi))
        continue;
      for (const llvm::Use& use : instruction.operands())
        checkUse(use, dominators);
    }
  }

  /// The parser joins two blocks of one name, which leaves no sense in the other checks.
  bool hasRepeatedLabel(const llvm::Function& function) {
    llvm::StringMap<Span> labels;
    size_t end = tokens_.at(spanOf(function).end);
    for (size_t index = firstTokenOf(function); index < end; ++index) {
      if (!tokens_[index].ends_with(":") || !tokens_.startsLine(index))
        continue;
      auto [first, isNew] = labels.try_emplace(nameIn(tokens_[index]), tokens_.span(index));
      if (!isNew) {
        diagnostics_.report(tokens_.span(index), Message::IrLabelledTwice, first->getKey())
            .label(first->getValue(), "the first is here");
        return true;
      }
    }
    return false;
  }

  bool fitsItsBlock(const llvm::PHINode& phi) {
    auto predecessors = llvm::predecessors(phi.getParent());
    const BasicBlock* stray = firstNotIn(phi.blocks(), predecessors);
    const BasicBlock* missed = firstNotIn(predecessors, phi.blocks());
    if (stray)
      diagnostics_.report(spanOfOperand(phi, *stray), Message::IrPhiStrayBlock, nameOf(*stray));
    else if (missed)
      diagnostics_.report(spanOf(phi), Message::IrPhiMissesBlock, nameOf(*missed))
          .label(spanOf(missed->back()), "it branches here");
    return !stray && !missed;
  }

  void checkUse(const llvm::Use& use, const llvm::DominatorTree& dominators) {
    const auto& user = *llvm::cast<Instruction>(use.getUser());
    if (use.get() == dominators.getRoot())
      diagnostics_.report(spanOfOperand(user, *use), Message::IrBranchToEntry, nameOf(*use));
    else if (llvm::isa<Instruction>(use) && !dominators.dominates(use.get(), use))
      diagnostics_.report(spanOfOperand(user, *use), Message::IrNotDominated, nameOf(*use))
          .label(tokens_.span(firstTokenOf(*use)), "defined here");
  }

  /// After its first line, a complaint prints the instructions or globals that it is about.
  Span placeOf(StringRef complaint) {
    auto [wording, subjects] = complaint.split('\n');
    for (const llvm::Function& function : *parsed_.module) {
      if (function.isDeclaration() || !complainsOf(function, wording))
        continue;
      return instructionIn(function, subjects)
          .value_or(tokens_.span(tokens_.nextGlobal(firstTokenOf(function))));
    }
    SourceFile printed("", subjects);
    Tokens mentioned(printed);
    StringRef global = mentioned[mentioned.nextGlobal(0)];
    for (size_t name : tokens_.globalDefinitions())
      if (tokens_[name] == global)
        return tokens_.span(name);
    return {&tokens_.file()};
  }

  static bool complainsOf(const llvm::Function& function, StringRef wording) {
    std::string complaint;
    llvm::raw_string_ostream out(complaint);
    return llvm::verifyFunction(function, &out) && StringRef(complaint).starts_with(wording);
  }

  std::optional<Span> instructionIn(const llvm::Function& function, StringRef subjects) {
    llvm::StringMap<Span> printed;
    for (const Instruction& instruction : llvm::instructions(function)) {
      std::string text;
      llvm::raw_string_ostream out(text);
      instruction.print(out, numbers_);
      printed.try_emplace(StringRef(text).split('\n').first, spanOf(instruction));
    }
    for (StringRef line : llvm::split(subjects, '\n'))
      if (auto found = printed.find(line); found != printed.end())
        return found->getValue();
    return std::nullopt;
  }

  Tokens tokens_;
  const ParsedIr& parsed_;
  /// Knows the numbers of the values that have no name.
  llvm::ModuleSlotTracker numbers_;
  Diagnostics& diagnostics_;
};

} // namespace

void explainBrokenModule(const SourceFile& file, const ParsedIr& parsed, StringRef complaint,
                         Diagnostics& diagnostics) {
  Explainer(file, parsed, diagnostics).explain(complaint);
}

} // namespace sheer::import
