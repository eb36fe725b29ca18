// Testing a value against a pattern, and binding the pattern's names.

#include "codegen/lower/comparisons.h"
#include "codegen/lower/function_lowering.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer::lower {

using typed::Access;
using typed::Pattern;

namespace {

/// Whether `variable` stands for a part of the subject, rather than holding a scalar of its own.
bool isAlias(const typed::Variable* variable) {
  return !variable->isGlobal && (variable->isLent() || !variable->type->isScalar());
}

bool canChangeSubject(const typed::Variable* variable) {
  return variable->isLent() || (isAlias(variable) && variable->kind == typed::Variable::Kind::Var);
}

llvm::StringRef nameOf(const Pattern& pattern) {
  const auto* any = pattern.as<typed::AnyPattern>();
  return any && any->variable && !any->variable->name.empty() ? any->variable->name : "subject";
}

} // namespace

FunctionLowering::Subject FunctionLowering::evaluateSubject(const Expr& expr,
                                                            const llvm::Twine& name) {
  if (!expr.isLent()) {
    bool isOwned = !expr.type->isScalar() && !expr.is(Access::Mode::Borrow);
    return {isOwned ? materialise(expr, name) : operand(expr), !expr.type->isScalar()};
  }
  const auto& access = *expr.as<Access>();
  Value* root = prepare(access);
  Value* address = lookUp(access, root).address;
  if (!access.mayRelocate)
    return {address, true};
  // The body may add to the map that the subject is in, so it waits outside until the loan ends.
  Value* outside = temporary(expr.type, name);
  copyBytes(expr.type, outside, address);
  return {outside, true, Cleanup{expr.type, outside, &access, root}};
}

Value* FunctionLowering::subjectOperand(const Type* type, const Subject& subject,
                                        const llvm::Twine& name) {
  return subject.isAddress ? operandAt(type, subject.value, name) : subject.value;
}

void FunctionLowering::bind(const Variable& variable, const Subject& subject) {
  if (isAlias(&variable))
    addresses_[&variable] = subject.value;
  else if (variable.type->isScalar())
    defineScalar(
        variable,
        subjectOperand(variable.type, subject, variable.name.empty() ? "value" : variable.name),
        isInChoice_);
  else
    emitCopy(*this, variable.type, unit.global(variable), subject.value);
  describe(variable);
}

void FunctionLowering::test(const Pattern& pattern, const Subject& subject, BasicBlock* otherwise) {
  if (const auto* any = pattern.as<typed::AnyPattern>()) {
    if (any->variable)
      bind(*any->variable, subject);
  } else if (const auto* whole = pattern.as<typed::PartsPattern>()) {
    const Type* type = pattern.type;
    if (type->variants.size() > 1) {
      llvm::StringRef name = type->variants[whole->variant].name;
      Value* found = tag(type, subjectOperand(type, subject));
      proceedIf(CreateICmpEQ(found, getIntN(type->tagBits(), whole->variant), "is." + name),
                otherwise, "match." + name);
    }
    testParts(pattern, subject, otherwise);
  } else if (pattern.as<typed::ValuePattern>()) {
    testValue(pattern, subject, otherwise);
  } else {
    testChoices(pattern, subject, otherwise);
  }
}

/// The variant, if there are several, is known to be right.
void FunctionLowering::testParts(const Pattern& pattern, const Subject& subject,
                                 BasicBlock* otherwise) {
  const auto& whole = *pattern.as<typed::PartsPattern>();
  if (pattern.type->isBoxed() && llvm::any_of(pattern.variables(), canChangeSubject))
    emitUnshare(*this, pattern.type, subject.value);
  for (auto [index, inner] : llvm::enumerate(whole.parts))
    if (!inner->isWildcard())
      test(*inner, {part(pattern.type, subject.value, index, whole.variant), true}, otherwise);
}

void FunctionLowering::testValue(const Pattern& pattern, const Subject& subject,
                                 BasicBlock* otherwise) {
  const auto& values = *pattern.as<typed::ValuePattern>();
  Value* found = subjectOperand(pattern.type, subject);
  auto compare = [&](BinaryOp op, const Expr& constant) {
    return emitComparison(*this, op, pattern.type, found, operand(constant));
  };
  Value* matches = compare(values.high ? BinaryOp::GreaterOrEqual : BinaryOp::Equal, *values.low);
  if (values.high)
    matches = CreateAnd(
        matches, compare(values.isInclusive ? BinaryOp::LessOrEqual : BinaryOp::Less, *values.high),
        "in.range");
  proceedIf(matches, otherwise, "match.case");
}

void FunctionLowering::testChoices(const Pattern& pattern, const Subject& subject,
                                   BasicBlock* otherwise) {
  llvm::SaveAndRestore inChoice(isInChoice_, true);
  const auto& choices = pattern.as<typed::ChoicePattern>()->choices;
  // An alias has another address in each choice.
  llvm::SmallVector<std::pair<const Variable*, llvm::PHINode*>> aliases;
  for (const Variable* variable : pattern.variables())
    if (isAlias(variable))
      aliases.emplace_back(variable, llvm::PHINode::Create(layout.ptr, choices.size()));

  BasicBlock* matched = makeBlock("match.either");
  for (const Pattern* choice : choices) {
    BasicBlock* next = choice == choices.back() ? otherwise : makeBlock("match.or");
    test(*choice, subject, next);
    for (auto [variable, phi] : aliases)
      phi->addIncoming(addresses_.lookup(variable), GetInsertBlock());
    CreateBr(matched);
    start(next == otherwise ? matched : next);
  }
  for (auto [variable, phi] : aliases)
    addresses_[variable] = Insert(phi, variable->name);
}

void FunctionLowering::bindAlways(const Pattern& pattern, const Subject& subject) {
  BasicBlock* impossible = makeBlock("match.impossible");
  test(pattern, subject, impossible);
  aside(impossible, [] {});
}

Value* FunctionLowering::lower(const typed::Let& let, Target /*target*/) {
  if (const Variable* global = let.pattern->global()) {
    store(*let.subject, unit.global(*global));
    return nullptr;
  }
  Subject subject = evaluateSubject(*let.subject, nameOf(*let.pattern));
  if (const auto* any = let.pattern->as<typed::AnyPattern>();
      any && any->variable && !subject.isAddress)
    nameAfter(*any->variable, *let.subject, subject.value);
  if (!let.otherwise) {
    bindAlways(*let.pattern, subject);
    return nullptr;
  }
  BasicBlock* otherwise = makeBlock("let.else");
  test(*let.pattern, subject, otherwise);
  aside(otherwise, [&] { emit(*let.otherwise, nullptr); });
  return nullptr;
}

} // namespace sheer::lower
