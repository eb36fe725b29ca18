// Instructions that use memory, or work out an address.

#include "inspect/explain/narrator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace sheer::inspect {
namespace {

/// What `atomicrmw` does to the memory at $0.
constexpr auto updates = std::to_array<Wording>({
    {"xchg", "stores $1 at $0"},
    {"add fadd", "adds $1 to the $t at $0"},
    {"sub fsub", "subtracts $1 from the $t at $0"},
    {"and", "clears each bit at $0 that is clear in $1"},
    {"nand", "replaces the $t at $0 with the NAND of it and $1"},
    {"or", "sets each bit at $0 that is set in $1"},
    {"xor", "flips each bit at $0 that is set in $1"},
    {"max", "raises the signed $t at $0 to at least $1"},
    {"min", "lowers the signed $t at $0 to at most $1"},
    {"umax", "raises the unsigned $t at $0 to at least $1"},
    {"umin", "lowers the unsigned $t at $0 to at most $1"},
    {"fmax", "raises the $t at $0 to at least $1 (a NaN loses)"},
    {"fmin", "lowers the $t at $0 to at most $1 (a NaN loses)"},
    {"fmaximum", "raises the $t at $0 to at least $1 (a NaN wins)"},
    {"fminimum", "lowers the $t at $0 to at most $1 (a NaN wins)"},
    {"uinc_wrap", "adds 1 at $0, or stores 0 if that would pass $1"},
    {"udec_wrap", "subtracts 1 at $0, or stores $1 if it held 0 or more than $1"},
    {"usub_cond", "subtracts $1 at $0, unless that would go below 0"},
    {"usub_sat", "subtracts $1 at $0, stopping at 0"},
});

std::string update(Narrator& narrator, const llvm::AtomicRMWInst& instruction) {
  const Wording* wording =
      lookUp(updates, llvm::AtomicRMWInst::getOperationName(instruction.getOperation()));
  return narrator.laneByLane(instruction, "Atomically " +
                                              (wording ? wording->text.str() : "updates $0") +
                                              "; $r is the old value");
}

std::string stackSlot(Narrator& narrator, const llvm::AllocaInst& slot) {
  std::string contents = narrator.name(slot.getAllocatedType());
  if (slot.isArrayAllocation())
    contents = narrator.name(slot.getArraySize()) + " values of type " + contents;
  else if (std::optional<std::string> size = narrator.sizeOf(slot.getAllocatedType()))
    contents = "one " + contents + " (" + *size + ")";
  narrator.note("Stack memory starts with no value in it, and lasts until the function returns.");
  return llvm::formatv("Makes room on the stack for {0}; {1} is its address.", contents,
                       narrator.name(&slot));
}

/// The first index steps over whole values; each later one goes inside the one before.
std::string placeOf(Narrator& narrator, const llvm::GetElementPtrInst& address) {
  using namespace llvm::PatternMatch;
  std::string type = narrator.name(address.getSourceElementType());
  std::string base = narrator.name(address.getPointerOperand());
  std::string place = llvm::formatv("the {0} at {1}", type, base);
  for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address); ++step) {
    llvm::Value* index = step.getOperand();
    if (llvm::StructType* record = step.getStructTypeOrNull()) {
      uint64_t field = llvm::cast<llvm::Constant>(index)->getUniqueInteger().getZExtValue();
      place.insert(0, fieldOf(*record, field) + " of ");
    } else if (step != llvm::gep_type_begin(address)) {
      place.insert(0, "element " + narrator.name(index) + " of ");
    } else if (!match(index, m_Zero())) {
      place =
          llvm::formatv("element {0} of the {1} array at {2}", narrator.name(index), type, base);
    }
  }
  return place;
}

std::string addressOf(Narrator& narrator, const llvm::GetElementPtrInst& address) {
  const llvm::DataLayout& layout = narrator.name.layout();
  llvm::APInt offset(layout.getIndexTypeSizeInBits(address.getType()), 0);
  std::string distance;
  if (address.accumulateConstantOffset(layout, offset))
    distance = counted(offset.abs().getLimitedValue(), "byte");

  // The optimiser turns most paths into a plain count of bytes, written as an index over `i8`.
  if (address.getNumIndices() == 1 && address.getSourceElementType()->isIntegerTy(8))
    return llvm::formatv("the address {0} {1} {2}",
                         distance.empty() ? narrator.name(address.getOperand(1)) + " bytes"
                                          : distance,
                         !distance.empty() && offset.isNegative() ? "before" : "past",
                         narrator.name(address.getPointerOperand()));
  std::string text = "the address of " + placeOf(narrator, address);
  if (distance.empty())
    return text;
  return llvm::formatv("{0}, {1} {2}", text, distance, offset.isNegative() ? "back" : "in");
}

std::string pointerArithmetic(Narrator& narrator, const llvm::GetElementPtrInst& address) {
  return llvm::formatv("{0} {1} to {2}; reads no memory.",
                       address.getType()->isVectorTy() ? "Lane by lane, sets" : "Sets",
                       narrator.name(&address), addressOf(narrator, address));
}

} // namespace

std::string fieldOf(const llvm::StructType& type, uint64_t index) {
  if (std::optional<SheerType> known = knownSheerType(type))
    return llvm::formatv("field {0} ({1})", index, known->fields[index]);
  return "field " + std::to_string(index);
}

std::optional<std::string> describeMemory(Narrator& narrator,
                                          const llvm::Instruction& instruction) {
  using llvm::cast;
  Names& name = narrator.name;
  switch (instruction.getOpcode()) {
  case llvm::Instruction::Alloca: return stackSlot(narrator, cast<llvm::AllocaInst>(instruction));
  case llvm::Instruction::Load:
    return llvm::formatv("Reads the {0} in memory at {1} into {2}.", name(instruction.getType()),
                         name(instruction.getOperand(0)), name(&instruction));
  case llvm::Instruction::Store:
    return llvm::formatv("Writes the {0} {1} to memory at {2}.",
                         name(instruction.getOperand(0)->getType()),
                         name(instruction.getOperand(0)), name(instruction.getOperand(1)));
  case llvm::Instruction::GetElementPtr:
    return pointerArithmetic(narrator, cast<llvm::GetElementPtrInst>(instruction));
  case llvm::Instruction::Fence:
    return "Limits how reads and writes may be reordered across this point, as other threads see.";
  case llvm::Instruction::AtomicCmpXchg:
    return narrator.sentence(
        instruction,
        "Atomically stores $2 at $0 if it holds $1; $r is { old value, did it store }");
  case llvm::Instruction::AtomicRMW:
    return update(narrator, cast<llvm::AtomicRMWInst>(instruction));
  case llvm::Instruction::VAArg:
    return llvm::formatv("Sets {0} to the next variadic argument, of type {1}, from the list {2}.",
                         name(&instruction), name(instruction.getType()),
                         name(instruction.getOperand(0)));
  default: return std::nullopt;
  }
}

} // namespace sheer::inspect
