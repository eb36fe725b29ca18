#include "lift/machine/function.h"

#include "lift/machine/decoder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>

namespace sheer::lift {

using Flow = Instruction::Flow;

namespace {

bool isColdPart(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::Function && symbol.name.ends_with(".cold");
}

} // namespace

std::vector<const Symbol*> functionsOf(const Binary& binary) {
  std::vector<const Symbol*> functions;
  for (const Symbol& symbol : llvm::make_second_range(binary.symbols))
    if (symbol.kind == Symbol::Kind::Function && !isColdPart(symbol))
      functions.push_back(&symbol);
  return functions;
}

Function::Function(const Binary& binary, const Symbol& symbol) : binary(binary), symbol(symbol) {
  append(symbol);
  // The parts of two functions of one name are told apart by who jumps there.
  for (size_t index = 0; index < code.size() && parts_.size() == 1; ++index)
    if (uint64_t target = code[index].target().value_or(symbol.address); !symbol.contains(target))
      if (const Symbol* other = binary.symbolAround(target); other && isColdPart(*other))
        append(*other);
  // It may be reached through a table alone.
  if (parts_.size() == 1 && llvm::any_of(code, [](const Instruction& each) {
        return each.flow == Flow::Jump && !each.target();
      }))
    for (const Symbol* part : binary.coldParts.lookup(symbol.name))
      append(*part);
  steps.resize(code.size());
}

void Function::append(const Symbol& part) {
  parts_.emplace_back(&part, code.size());
  decode(binary.bytesAt(part.address).take_front(part.size), part.address, code);
}

std::optional<unsigned> Function::indexOf(uint64_t address) const {
  llvm::ArrayRef<Instruction> rest = code;
  for (auto [part, start] : llvm::reverse(parts_)) {
    const Instruction* found = std::ranges::lower_bound(rest.begin() + start, rest.end(), address,
                                                        {}, &Instruction::address);
    if (part->contains(address) && found != rest.end() && found->address == address)
      return found - code.data();
    rest = rest.take_front(start);
  }
  return std::nullopt;
}

bool Function::mayReturn() const {
  return llvm::any_of(code, [&](const Instruction& instruction) {
    bool jumps = instruction.flow == Flow::Jump || instruction.flow == Flow::Branch;
    return instruction.flow == Flow::Return ||
           (jumps && !indexOf(instruction.target().value_or(0)));
  });
}

void Function::follow(Returns returns) {
  std::set<unsigned> pending;
  if (!code.empty()) {
    steps[0].facts = Facts::onEntry();
    pending.insert(0);
  }
  while (!pending.empty()) {
    unsigned index = pending.extract(pending.begin()).value();
    Facts before = steps[index].facts.value_or(Facts());
    connect(index, before, returns);
    Facts after = before.after(code[index]);
    for (unsigned next : successors(index)) {
      std::optional<Facts>& known = steps[next].facts;
      if (!known || known->meet(after))
        pending.insert(next);
      if (!known)
        known = after;
    }
  }
  numberBlocks();
}

void Function::connect(unsigned index, const Facts& facts, Returns returns) {
  const Instruction& instruction = code[index];
  Step& step = steps[index];
  step.jumps.clear();
  if (std::optional<uint64_t> target = instruction.target()) {
    if (std::optional<unsigned> inside = indexOf(*target); inside && instruction.flow != Flow::Call)
      step.jumps.push_back(*inside);
    else
      step.callee = binary.functionAt(*target);
  } else if (instruction.transfers() && instruction.operands.size() == 1) {
    connectIndirect(index, facts);
  }
  step.calls |= step.callee != nullptr;
  bool goesOn = instruction.flow == Flow::Plain || instruction.flow == Flow::Branch ||
                (instruction.flow == Flow::Call && (!step.callee || returns(*step.callee)));
  step.fallsThrough =
      goesOn && index + 1 < code.size() && code[index + 1].address == instruction.end();
}

void Function::connectIndirect(unsigned index, const Facts& facts) {
  const Operand& operand = code[index].operands[0];
  Step& step = steps[index];
  step.callee = operand.isRelative ? binary.linkedThrough(operand.value) : nullptr;
  step.calls = code[index].flow == Flow::Call;
  if (step.calls || step.callee)
    return;
  Fact target = operand.isRegister() && operand.base && !operand.base->isVector()
                    ? facts[operand.base->number]
                    : Fact{};
  if (target.kind == Fact::Kind::Beyond)
    return addTable(target.value, 4, step);
  if (target.kind == Fact::Kind::Computed)
    return;
  // A whole address: of a case, of a label as a value, or of a function.
  bool namesTable = operand.isMemory() && !operand.base && operand.index;
  if (namesTable)
    addTable(operand.value, 8, step);
  if (step.jumps.empty())
    addLabels(step);
  step.calls = facts.depth() == 0 && (!namesTable || step.jumps.empty());
}

void Function::addLabels(Step& step) const {
  std::set<uint64_t> mentioned = mentionedAddresses();
  for (auto [index, instruction] : llvm::drop_begin(llvm::enumerate(code)))
    if (binary.labels.contains(instruction.address) || mentioned.contains(instruction.address))
      step.jumps.push_back(index);
}

std::set<uint64_t> Function::mentionedAddresses() const {
  std::set<uint64_t> addresses;
  for (const Instruction& instruction : code)
    for (const Operand& operand : instruction.operands)
      if (!instruction.target() && binary.sectionAt(operand.value) &&
          (operand.isRelative || binary.kind != Binary::Kind::PositionIndependent))
        addresses.insert(operand.value);
  return addresses;
}

/// Nothing says how long a table is. One entry too many only adds a way that is never taken.
void Function::addTable(uint64_t table, unsigned entryBytes, Step& step) const {
  std::set<uint64_t> others = mentionedAddresses();
  auto next = others.upper_bound(table);
  llvm::StringRef bytes =
      binary.bytesAt(table).take_front(next == others.end() ? SIZE_MAX : *next - table);
  std::set<unsigned> targets(step.jumps.begin(), step.jumps.end());
  for (size_t offset = 0; offset + entryBytes <= bytes.size(); offset += entryBytes) {
    uint64_t target =
        table + static_cast<int32_t>(llvm::support::endian::read32le(bytes.data() + offset));
    if (auto pointer = binary.pointers.find(table + offset); entryBytes == 8)
      target = pointer == binary.pointers.end() ? 0 : pointer->second;
    // A case that cannot happen may lead to the very end, or to an empty cold part.
    if (std::optional<unsigned> found = indexOf(target))
      targets.insert(*found);
    else if (const Symbol* owner = binary.symbolAround(target);
             !(owner && isColdPart(*owner)) && target != symbol.address + symbol.size)
      break;
  }
  step.jumps.assign(targets.begin(), targets.end());
}

llvm::SmallVector<unsigned, 2> Function::successors(unsigned index) const {
  llvm::SmallVector<unsigned, 2> next(steps[index].jumps.begin(), steps[index].jumps.end());
  if (steps[index].fallsThrough)
    next.push_back(index + 1);
  return next;
}

void Function::numberBlocks() {
  for (auto [index, step] : llvm::enumerate(steps)) {
    if (step.facts &&
        (index == 0 || !steps[index - 1].fallsThrough || code[index - 1].flow == Flow::Branch))
      step.block = 1;
    for (unsigned target : step.jumps)
      steps[target].block = 1;
  }
  unsigned count = 0;
  for (Step& step : steps)
    step.block = step.block == 0 ? 0 : ++count;
}

std::string Function::labelOf(unsigned index) const {
  return index == 0 ? "entry" : "L" + std::to_string(steps[index].block - 1);
}

} // namespace sheer::lift
