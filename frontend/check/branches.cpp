// `if` and `match`, as statements and as expressions.

#include "frontend/check/body_checker.h"
#include "frontend/check/coverage.h"
#include "frontend/source/limits.h"

namespace sheer {

using typed::Expr;
using typed::Pattern;

namespace {

bool hasError(const Pattern* pattern) {
  if (const auto* whole = pattern->as<typed::PartsPattern>();
      whole && llvm::any_of(whole->parts, hasError))
    return true;
  const auto* choice = pattern->as<typed::ChoicePattern>();
  return pattern->type->hasError || (choice && llvm::any_of(choice->choices, hasError));
}

} // namespace

/// Checks the bodies, each with the names of its pattern in scope, and returns the type of the
/// whole.
const Type* BodyChecker::checkBranches(llvm::ArrayRef<Branch> branches, bool isExpression,
                                       Site site, typed::Exprs& bodies) {
  auto checkBody = [&](size_t index, const Type* hint) {
    const Branch& branch = branches[index];
    auto scope = scopes_.open();
    if (branch.pattern)
      declare(*branch.pattern);
    if (!branch.body)
      return makeBlock(site.span.after(), {});
    return isExpression ? check(*branch.body, hint) : checkStatement(*branch.body);
  };
  if (isExpression)
    return checkAlike(llvm::map_to_vector(branches, [](const Branch& next) { return next.body; }),
                      site.hint, bodies, checkBody);

  for (size_t index = 0; index < branches.size(); ++index)
    bodies.push_back(checkBody(index, nullptr));
  bool goesOn = llvm::any_of(bodies, [](const Expr* body) { return !endsPath(*body); });
  return goesOn ? types_.unit : types_.never;
}

Expr* BodyChecker::check(const ast::If& syntax, Site site) {
  auto [condition, pattern] = checkCondition(syntax.condition);
  typed::Exprs bodies;
  const Type* type =
      checkBranches({{pattern, nullptr, syntax.then}, {nullptr, nullptr, syntax.otherwise}},
                    syntax.isExpression, site, bodies);
  if (const llvm::APSInt* known = condition->integer(); known && !pattern && isOutsideFunction_)
    return bodies[known->isZero() ? 1 : 0];
  return makeBranch(condition, pattern, bodies[0],
                    syntax.otherwise || pattern ? bodies[1] : nullptr, type, site.span);
}

std::pair<Expr*, const Pattern*> BodyChecker::checkCondition(const ast::Condition& condition) {
  if (!condition.pattern)
    return {checkAs(*condition.value, types_.boolean), nullptr};
  Expr* subject = checkSubject(*condition.value);
  Binder binder{bindingKind(*subject), /*isRefutable=*/true, {}, {}};
  return {subject, checkTest(*condition.pattern, subject->type, binder)};
}

Expr* BodyChecker::makeBranch(Expr* condition, const Pattern* pattern, Expr* then, Expr* otherwise,
                              const Type* type, Span span) {
  if (!pattern)
    return make(span, type, typed::If{condition, then, otherwise});
  return make(span, type,
              typed::Match{condition,
                           {{pattern, nullptr, then},
                            {anyPattern(span, condition->type), nullptr, otherwise}}});
}

Expr* BodyChecker::check(const ast::Match& syntax, Site site) {
  Expr* subject = checkSubject(*syntax.subject);
  std::vector<Branch> branches;
  std::vector<const Pattern*> unguarded;
  for (const ast::Match::Arm& arm : syntax.arms) {
    auto scope = scopes_.open();
    Binder binder{bindingKind(*subject), /*isRefutable=*/true, {}, {}};
    const Pattern* pattern = checkPattern(*arm.pattern, subject->type, binder);
    declare(*pattern);
    branches.push_back(
        {pattern, arm.guard ? checkAs(*arm.guard, types_.boolean) : nullptr, arm.body});
    if (!arm.guard)
      unguarded.push_back(pattern);
  }
  requireCoverage(unguarded, subject->type, syntax.subject->span, Message::NotCovered);

  warnOfUnreachableArm(syntax, branches);

  typed::Exprs bodies;
  size_t errorsBefore = checker_.diagnostics.count();
  const Type* type = checkBranches(branches, syntax.isExpression, site, bodies);
  adviseOnValueArms(syntax, errorsBefore);
  typed::Match match{subject, {}};
  for (auto [branch, body] : llvm::zip_equal(branches, bodies))
    match.arms.push_back({branch.pattern, branch.guard, body});
  return make(site.span, type, std::move(match));
}

/// However many arms of a statement are values, it is one mistake.
void BodyChecker::adviseOnValueArms(const ast::Match& syntax, size_t errorsBefore) {
  for (Diagnostic& error : checker_.diagnostics.since(errorsBefore))
    if (error.message == Message::UnusedValue && !error.culprit) {
      error.culprit = &syntax;
      error.help = "to return the value of an arm, write `return match ... { ... };`";
    }
}

void BodyChecker::requireCoverage(llvm::ArrayRef<const Pattern*> patterns, const Type* type,
                                  Span span, Message message) {
  if (type->hasError || llvm::any_of(patterns, hasError))
    return;
  Coverage coverage = findCoverage(patterns, type);
  if (coverage.isOverLimit)
    checker_.reportLimit(span, "the number of cases in this `match`",
                         std::to_string(limits::matchCases));
  else if (coverage.missing)
    report(span, message, *coverage.missing);
}

} // namespace sheer
