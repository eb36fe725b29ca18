// Instructions that only compute a value: arithmetic, comparisons, conversions, and the parts of
// vectors and aggregates.

#include "inspect/explain/narrator.h"

#include <llvm/IR/PatternMatch.h>

namespace sheer::inspect {
namespace {

constexpr llvm::StringLiteral wraps =
    "Integer arithmetic wraps round on overflow, unless `nsw` or `nuw` rules that out.";
constexpr llvm::StringLiteral byZero = "To divide an integer by zero is undefined behaviour.";
constexpr llvm::StringLiteral signedDivision =
    "Signed division by 0, or of the lowest number by -1, is undefined behaviour.";
constexpr llvm::StringLiteral tooFar = "A shift by the type's width, or by more, gives poison.";
constexpr llvm::StringLiteral mustFit = "A float that does not fit in the integer gives poison.";

constexpr auto operations = std::to_array<Wording>({
    {"add", "$0 plus $1", wraps},
    {"sub", "$0 minus $1", wraps},
    {"mul", "$0 times $1", wraps},
    {"udiv", "$0 divided by $1, as unsigned numbers, rounded down", byZero},
    {"sdiv", "$0 divided by $1, as signed numbers, rounded towards zero", signedDivision},
    {"urem", "the remainder of $0 divided by $1, as unsigned numbers", byZero},
    {"srem", "the remainder of $0 divided by $1, with the sign of $0", signedDivision},
    {"fneg", "$0 with its sign flipped"},
    {"fadd", "$0 plus $1, in floating point"},
    {"fsub", "$0 minus $1, in floating point"},
    {"fmul", "$0 times $1, in floating point"},
    {"fdiv", "$0 divided by $1, in floating point"},
    {"frem", "the remainder of $0 divided by $1, in floating point, as C's fmod gives it"},
    {"shl", "$0 with its bits shifted left by $1; zeros come in", tooFar},
    {"lshr", "$0 with its bits shifted right by $1; zeros come in", tooFar},
    {"ashr", "$0 with its bits shifted right by $1; copies of the sign bit come in", tooFar},
    {"and", "the bits that are set in both $0 and $1"},
    {"or", "the bits that are set in $0, in $1 or in both"},
    {"xor", "the bits in which $0 and $1 differ"},
    {"trunc", "$0 cut down from $s to $t, keeping the low bits"},
    {"zext", "$0 widened from $s to $t with zeros, which keeps its unsigned value"},
    {"sext", "$0 widened from $s to $t with copies of its sign bit"},
    {"fptoui", "$0 rounded towards zero, as an unsigned $t", mustFit},
    {"fptosi", "$0 rounded towards zero, as a signed $t", mustFit},
    {"uitofp", "the $t nearest to the unsigned integer $0"},
    {"sitofp", "the $t nearest to the signed integer $0"},
    {"fptrunc", "$0 rounded from $s to the less precise $t"},
    {"fpext", "$0 widened from $s to $t, which keeps its value"},
    {"ptrtoint", "the pointer $0 as an integer of type $t"},
    {"ptrtoaddr", "the bare address in $0, as an $t that carries no right to use the memory"},
    {"inttoptr", "the integer $0 as a pointer"},
    {"addrspacecast", "the pointer $0, converted to the address space of $t"},
    {"select", "$1 if $0 is true, and otherwise to $2", "`select` chooses without a branch."},
    {"freeze", "$0, or to some fixed value if $0 is undef or poison"},
});

/// `and`, `or` and `xor` of `i1` are logic, not bit-twiddling.
constexpr auto logic = std::to_array<Wording>({
    {"and", "whether $0 and $1 are both true"},
    {"or", "whether at least one of $0 and $1 is true"},
    {"xor", "whether exactly one of $0 and $1 is true"},
    {"zext", "1 if $0 is true and to 0 if not, as an $t"},
    {"sext", "-1 (all bits set) if $0 is true and to 0 if not, as an $t"},
});

/// Predicates, without their first letter if that is `s`, `u` or `o`.
constexpr auto relations = std::to_array<Wording>({
    {"eq", "equals"},
    {"ne", "differs from"},
    {"lt", "is less than"},
    {"le", "is at most"},
    {"gt", "is greater than"},
    {"ge", "is at least"},
});

std::string comparison(const llvm::CmpInst& compare) {
  llvm::CmpInst::Predicate predicate = compare.getPredicate();
  switch (predicate) {
  case llvm::CmpInst::FCMP_FALSE: return "false, whatever $0 and $1 are";
  case llvm::CmpInst::FCMP_TRUE: return "true, whatever $0 and $1 are";
  case llvm::CmpInst::FCMP_ORD: return "whether neither $0 nor $1 is NaN (not a number)";
  case llvm::CmpInst::FCMP_UNO: return "whether $0 or $1 is NaN (not a number)";
  default: break;
  }
  llvm::StringRef manner = llvm::CmpInst::isSigned(predicate)      ? ", as signed numbers"
                           : llvm::CmpInst::isUnsigned(predicate)  ? ", as unsigned numbers"
                           : llvm::CmpInst::isOrdered(predicate)   ? "; false if either is NaN"
                           : llvm::CmpInst::isUnordered(predicate) ? "; true if either is NaN"
                                                                   : "";
  llvm::StringRef relation = llvm::CmpInst::getPredicateName(predicate).take_back(2);
  return llvm::formatv("whether $0 {0} $1{1}", lookUp(relations, relation)->text, manner);
}

/// LLVM has no `not` and no integer `neg`, so it spells them in these ways.
std::optional<llvm::StringRef> idiom(const llvm::Instruction& instruction) {
  using namespace llvm::PatternMatch;
  if (match(&instruction, m_Xor(m_Value(), m_AllOnes())))
    return instruction.getType()->isIntOrIntVectorTy(1) ? "the opposite of $0"
                                                        : "$0 with every bit flipped";
  if (match(&instruction, m_Neg(m_Value())))
    return "$1 negated";
  return std::nullopt;
}

std::string shuffle(Narrator& narrator, const llvm::ShuffleVectorInst& instruction) {
  llvm::ArrayRef<int> mask = instruction.getShuffleMask();
  if (llvm::all_of(mask, [](int lane) { return lane == 0; }))
    return "a vector with lane 0 of $0 in every lane";
  Lines lanes;
  for (int lane : mask)
    lanes.push_back(lane == llvm::PoisonMaskElem ? "poison" : std::to_string(lane));
  std::string chosen = (mask.size() == 1 ? "lane " : "lanes ") + listed(lanes, "and", 8);
  auto* source = llvm::cast<llvm::VectorType>(instruction.getOperand(0)->getType());
  int width = source->getElementCount().getKnownMinValue();
  if (*llvm::max_element(mask) < width)
    return "a vector of " + chosen + " of $0";
  narrator.note("`shufflevector` numbers the lanes of its second vector on from its first's.");
  return "a vector of " + chosen + " of $0 and $1 laid end to end";
}

/// "field 1 of element 0".
std::string partAt(llvm::Type* type, llvm::ArrayRef<unsigned> indices) {
  std::string path;
  for (unsigned index : indices) {
    auto* record = llvm::dyn_cast<llvm::StructType>(type);
    std::string step = record ? fieldOf(*record, index) : "element " + std::to_string(index);
    path.insert(0, path.empty() ? step : step + " of ");
    type = llvm::ExtractValueInst::getIndexedType(type, index);
  }
  return path;
}

/// The pattern of an instruction that takes its operands whole, even if they are vectors.
std::optional<std::string> onWholeValues(Narrator& narrator, const llvm::Instruction& instruction) {
  using llvm::cast;
  switch (instruction.getOpcode()) {
  case llvm::Instruction::ExtractElement: return "lane $1 of the vector $0";
  case llvm::Instruction::InsertElement: return "a copy of the vector $0 with $1 in lane $2";
  case llvm::Instruction::ShuffleVector:
    return shuffle(narrator, cast<llvm::ShuffleVectorInst>(instruction));
  case llvm::Instruction::ExtractValue:
    return partAt(instruction.getOperand(0)->getType(),
                  cast<llvm::ExtractValueInst>(instruction).getIndices()) +
           " of $0";
  case llvm::Instruction::InsertValue:
    return "a copy of $0 with $1 as " +
           partAt(instruction.getType(), cast<llvm::InsertValueInst>(instruction).getIndices());
  default: return std::nullopt;
  }
}

} // namespace

std::string describeOperation(Narrator& narrator, const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::BitCastInst>(instruction))
    return narrator.sets(instruction, narrator.name(instruction.getOperand(0)) +
                                          " with the same bits, read as " +
                                          narrator.name(instruction.getType()));
  if (std::optional<std::string> pattern = onWholeValues(narrator, instruction))
    return narrator.sentence(instruction, *pattern);
  if (const auto* compare = llvm::dyn_cast<llvm::CmpInst>(&instruction))
    return narrator.laneByLane(instruction, comparison(*compare));
  if (std::optional<llvm::StringRef> pattern = idiom(instruction))
    return narrator.laneByLane(instruction, *pattern);

  llvm::StringRef opcode = instruction.getOpcodeName();
  const Wording* wording = lookUp(operations, opcode);
  if (!wording)
    return "Is an instruction that a pass uses internally; it never appears in valid IR.";
  if (instruction.getOperand(0)->getType()->isIntOrIntVectorTy(1) && lookUp(logic, opcode))
    wording = lookUp(logic, opcode);
  narrator.note(wording->note);
  return narrator.laneByLane(instruction, wording->text);
}

} // namespace sheer::inspect
