#include "inspect/explain/narrator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>

namespace sheer::inspect {
namespace {

bool isAction(llvm::StringRef pattern) {
  return llvm::isUpper(pattern.front());
}

std::string uncapitalised(std::string text) {
  text.front() = llvm::toLower(text.front());
  return text;
}

/// Replaces each `$x` or `$"x`.
std::string substitute(llvm::StringRef pattern,
                       llvm::function_ref<std::string(char code, bool wantsText)> replacement) {
  std::string result;
  while (!pattern.empty()) {
    auto [before, after] = pattern.split('$');
    result += before;
    bool wantsText = after.consume_front("\"");
    if (!after.empty())
      result += replacement(after.front(), wantsText);
    pattern = after.substr(1);
  }
  return result;
}

} // namespace

void Narrator::note(llvm::StringRef line) {
  if (!line.empty() && said_.insert(line).second)
    add(line.str());
}

void Narrator::define(llvm::StringRef term, llvm::StringRef meaning, llvm::StringRef topic) {
  if (topic.empty() || said_.insert(topic).second)
    note(definition(term, meaning));
}

Lines Narrator::finish(llvm::StringRef firstLine) {
  further_.insert(further_.begin(), firstLine.str());
  if (llvm::any_of(further_, [](llvm::StringRef line) { return line.contains(" poison"); }))
    define("poison", "a spoilt value; it spreads, and to branch on it is undefined behaviour");
  for (std::string& line : further_)
    line = printable(line);
  return std::exchange(further_, {});
}

std::string Narrator::sentence(const llvm::Instruction& instruction, llvm::StringRef pattern) {
  std::string text = substitute(pattern, [&](char code, bool wantsText) {
    if (code == 'r')
      return name(&instruction);
    if (code == 't')
      return name(instruction.getType()->getScalarType());
    if (code == 's')
      return name(instruction.getOperand(0)->getType()->getScalarType());
    const llvm::Value* operand = instruction.getOperand(code - '0');
    std::optional<llvm::StringRef> literal = wantsText ? textAt(operand) : std::nullopt;
    return literal ? inQuotes(*literal) : name(operand);
  });
  if (!isAction(pattern))
    return sets(instruction, text);
  if (!instruction.use_empty() && !pattern.contains("$r"))
    text += "; the result is " + name(&instruction);
  return text + ".";
}

std::string Narrator::laneByLane(const llvm::Instruction& instruction, llvm::StringRef pattern) {
  std::string text = sentence(instruction, pattern);
  if (!instruction.getType()->isVectorTy() && !instruction.getOperand(0)->getType()->isVectorTy())
    return text;
  note("A vector, such as <4 x i32>, holds several values side by side, each in a lane.");
  return "Lane by lane, " + uncapitalised(text);
}

std::string Narrator::anyCall(const llvm::Function& function, llvm::StringRef pattern) {
  std::string text = substitute(pattern, [&](char code, bool) -> std::string {
    if (code == 'r')
      return "the result";
    if (code == 't')
      return name(function.getReturnType()->getScalarType());
    if (code == 's')
      return name(function.getArg(0)->getType()->getScalarType());
    unsigned index = code - '0';
    return function.isDeclaration() ? llvm::formatv("<argument {0}>", index + 1)
                                    : name(function.getArg(index));
  });
  return "It " + (isAction(pattern) ? uncapitalised(text) : "gives " + text) + ".";
}

std::string Narrator::sets(const llvm::Instruction& instruction, llvm::StringRef value) {
  return llvm::formatv("Sets {0} to {1}.", name(&instruction), value);
}

std::optional<std::string> Narrator::sizeOf(llvm::Type* type) const {
  if (!type->isSized() || type->isScalableTy())
    return std::nullopt;
  return counted(name.layout().getTypeAllocSize(type), "byte");
}

bool Narrator::startsLoop(const llvm::BasicBlock& block) {
  const llvm::Function& function = *block.getParent();
  // The tree takes a function that it could change, but only reads it.
  if (dominators_.root_size() == 0 || dominators_.getRoot()->getParent() != &function)
    dominators_.recalculate(const_cast<llvm::Function&>(function));
  return llvm::any_of(llvm::predecessors(&block), [&](const llvm::BasicBlock* from) {
    return dominators_.isReachableFromEntry(from) && dominators_.dominates(&block, from);
  });
}

bool fits(llvm::StringRef pattern, const llvm::Function& function) {
  bool hasResult = !function.getReturnType()->isVoidTy();
  bool hasAll = isAction(pattern) || hasResult;
  substitute(pattern, [&](char code, bool) {
    if (llvm::isDigit(code))
      hasAll &= llvm::hexDigitValue(code) < function.arg_size();
    else if (code == 'r')
      hasAll &= hasResult;
    return "";
  });
  return hasAll;
}

std::optional<llvm::StringRef> textAt(const llvm::Value* pointer) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(pointer);
  if (!global || !global->isConstant() || !global->hasDefinitiveInitializer())
    return std::nullopt;
  const auto* bytes = llvm::dyn_cast<llvm::ConstantDataArray>(global->getInitializer());
  return bytes && bytes->isCString() ? std::optional(bytes->getAsCString()) : std::nullopt;
}

} // namespace sheer::inspect
