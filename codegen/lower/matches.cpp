// `match`. A run of arms for different variants, or different integers, is one `switch`: if such an
// arm fails on its payload or its guard, no other in the run can match either. Any other arm is a
// test of its own, which falls through to the next.

#include "codegen/lower/function_lowering.h"

#include <set>

namespace sheer::lower {

using typed::Pattern;

namespace {

/// The tags or integers that a `switch` would send to `pattern`; empty if it needs a real test.
std::vector<uint64_t> casesOf(const Pattern& pattern) {
  if (const auto* whole = pattern.as<typed::PartsPattern>(); whole && pattern.type->hasVariants())
    return {whole->variant};
  if (const auto* value = pattern.as<typed::ValuePattern>();
      value && !value->high && value->low->integer())
    return {value->low->integer()->getZExtValue()};
  std::vector<uint64_t> cases;
  if (const auto* choice = pattern.as<typed::ChoicePattern>()) {
    for (const Pattern* one : choice->choices) {
      std::vector<uint64_t> inner = casesOf(*one);
      if (inner.empty())
        return {};
      llvm::append_range(cases, inner);
    }
  }
  return cases;
}

/// Whether coming by one of its cases is all that `pattern` asks for.
bool isSettledByCase(const Pattern* pattern) {
  if (const auto* whole = pattern->as<typed::PartsPattern>())
    return llvm::all_of(whole->parts, [](const Pattern* part) { return part->isWildcard(); });
  const auto* choice = pattern->as<typed::ChoicePattern>();
  return !choice || llvm::all_of(choice->choices, isSettledByCase);
}

/// How many of the first `arms` go into one `switch`. One case alone is better as a branch.
size_t countSwitchable(llvm::ArrayRef<typed::Match::Arm> arms) {
  std::set<uint64_t> seen;
  size_t cases = 0;
  size_t count = 0;
  for (; count < arms.size(); ++count) {
    std::vector<uint64_t> next = casesOf(*arms[count].pattern);
    seen.insert(next.begin(), next.end());
    if (next.empty() || seen.size() != cases + next.size())
      break;
    cases = seen.size();
  }
  return cases > 1 ? count : 0;
}

} // namespace

Value* FunctionLowering::lower(const typed::Match& match, Target target) {
  Subject subject = evaluateSubject(*match.subject, "subject");
  Junction end(*this, "match.end");
  for (Arms rest = match.arms; !rest.empty();) {
    size_t switched = countSwitchable(rest);
    Arms run = rest.take_front(std::max<size_t>(switched, 1));
    rest = rest.drop_front(run.size());
    BasicBlock* otherwise = makeBlock(rest.empty() ? "match.impossible" : "match.else");
    locate(run.front().pattern->span);
    if (switched != 0) {
      lowerSwitch(run, subject, otherwise, end, target.destination);
    } else {
      test(*run.front().pattern, subject, otherwise);
      lowerArm(run.front(), subject, otherwise, end, target.destination);
    }
    start(otherwise);
  }
  return end.start(scalarType(target.expr), "chosen");
}

void FunctionLowering::lowerSwitch(Arms arms, const Subject& subject, BasicBlock* otherwise,
                                   Junction& end, Value* destination) {
  const Type* type = arms.front().pattern->type;
  Value* key = subjectOperand(type, subject);
  key = type->hasVariants() ? tag(type, key) : key;
  llvm::SwitchInst* choice = CreateSwitch(key, otherwise);
  for (const typed::Match::Arm& arm : arms) {
    std::vector<uint64_t> cases = casesOf(*arm.pattern);
    BasicBlock* block =
        makeBlock("match." + (type->hasVariants() ? type->variants[cases.front()].name : "case"));
    for (uint64_t value : cases)
      choice->addCase(getIntN(key->getType()->getIntegerBitWidth(), value), block);
    start(block);
    locate(arm.pattern->span);
    if (arm.pattern->as<typed::PartsPattern>())
      testParts(*arm.pattern, subject, otherwise);
    else if (!isSettledByCase(arm.pattern))
      test(*arm.pattern, subject, otherwise);
    lowerArm(arm, subject, otherwise, end, destination);
  }
}

/// The guard and the body of an arm whose pattern has matched.
void FunctionLowering::lowerArm(const typed::Match::Arm& arm, const Subject& subject,
                                BasicBlock* otherwise, Junction& end, Value* destination) {
  size_t depth = cleanups_.size();
  if (subject.putBack)
    cleanups_.push_back(*subject.putBack);
  if (arm.guard) {
    BasicBlock* body = makeBlock("match.guarded");
    branchOn(*arm.guard, body, otherwise);
    start(body);
  }
  // An arm that binds no name holds no loan, and may use the subject by its own name.
  if (arm.pattern->variables().empty())
    closeScope(depth);
  Value* value = emit(*arm.body, destination);
  closeScope(depth);
  end.arrive(value);
}

} // namespace sheer::lower
