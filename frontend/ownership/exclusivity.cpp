// While a place is lent, the loan is the only way to it. That is what lets a callee, or the body of
// `for x in &xs`, keep a plain pointer: nothing else can free or move what it points to.

#include "frontend/ownership/analyses.h"

namespace sheer::ownership {
namespace {

/// Whether `path` gets at its storage by way of `loan`. Any borrow is as good: it was checked when
/// it was made, and has become a copy if a loan began since.
bool isAllowedBy(const Path& path, const Holder* loan) {
  const Holder* holder = path.holder;
  return holder == loan || holder->isBorrow() ||
         (holder->source.holder && isAllowedBy(holder->source, loan));
}

/// The span of a capture is the whole lambda.
llvm::StringRef nameOf(const typed::Expr& place) {
  const auto& access = *place.as<typed::Access>();
  return access.variable && access.steps.empty() ? access.variable->name : place.span.text();
}

void checkAccess(const Event& event, const Holder& loan, Diagnostics& diagnostics) {
  Overlap overlap = overlapOf(event.path.resolved(), loan.source.resolved());
  if (overlap.sharesMap && event.changesPath())
    loan.access->as<typed::Access>()->mayRelocate = true;
  if (!overlap.isPossible)
    return;
  if (!overlap.deciders.empty())
    event.expr->as<typed::Access>()->overlapChecks.push_back(overlap.deciders);
  else
    diagnostics
        .report(event.expr->span, Message::Overlap, nameOf(*event.expr), nameOf(*loan.access))
        .label(loan.access->span, "lent here");
}

void checkCall(const Event& call, const Holder& loan, Diagnostics& diagnostics) {
  const typed::Variable* global = loan.source.global();
  if (global && call.effects->touched.contains(global))
    diagnostics.report(call.expr->span, Message::OverlapThroughGlobal, global->name)
        .label(loan.access->span, "lent here");
}

} // namespace

void checkExclusivity(const FlowGraph& graph, Diagnostics& diagnostics) {
  for (const Event& event : graph.events) {
    for (const Loan* loan = event.loans; loan; loan = loan->outer) {
      if (event.kind == Event::Kind::Call)
        checkCall(event, *loan->holder, diagnostics);
      else if (event.expr && event.path.holder && !isAllowedBy(event.path, loan->holder))
        checkAccess(event, *loan->holder, diagnostics);
      else if (loan->isFrozen && event.changesPath())
        diagnostics.report(event.expr->span, Message::GuardChangesSubject, event.expr->span.text());
    }
  }
}

} // namespace sheer::ownership
