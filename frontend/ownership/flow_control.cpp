// The events of branches, loops and bindings.

#include "frontend/ownership/flow_builder.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer::ownership {

using typed::Access;
using typed::Step;

/// What the names bound to parts of `expr` will refer to. Null for a scalar, which is just read.
Holder* FlowBuilder::subject(Expr* expr) {
  Pending pending;
  if (expr->isLent()) {
    Access& access = *expr->as<Access>();
    // The keys are needed for as long as the loan lasts, so the loan keeps its own.
    for (const Step& step : access.steps)
      if (step.operand && step.operand->is(Access::Mode::Borrow))
        step.operand->as<Access>()->mode = Access::Mode::Copy;
    return touch(*expr, prepare(access, pending), Event::Kind::Write);
  }
  return readOnly(expr, pending);
}

Path FlowBuilder::extended(Path path, Step step) {
  step.isUnshared = path.holder && path.holder->access && path.holder->access->isLent();
  path.steps.push_back(&graph_.steps.emplace_back(step));
  return path;
}

void FlowBuilder::bind(const typed::Pattern& pattern, Path path) {
  const Type* type = pattern.type;
  if (const auto* any = pattern.as<typed::AnyPattern>(); any && any->variable) {
    if (any->variable->isGlobal)
      add({.kind = Event::Kind::Initialise, .path = pathOf(any->variable)});
    else if (!type->isScalar() || any->variable->isLent())
      paths_[any->variable] = std::move(path);
  } else if (const auto* whole = pattern.as<typed::PartsPattern>()) {
    Step::Kind kind = type->hasVariants() ? Step::Kind::Payload : Step::Kind::Field;
    for (auto [index, part] : llvm::enumerate(whole->parts))
      bind(*part, extended(path, {kind, pattern.span, type, part->type,
                                  static_cast<unsigned>(index), whole->variant}));
  } else if (const auto* choice = pattern.as<typed::ChoicePattern>()) {
    bind(*choice->choices.front(), extended(path, {Step::Kind::Unknown, pattern.span, type, type}));
  }
}

void FlowBuilder::visit(typed::Block& block, Expr& /*expr*/) {
  for (Expr* statement : block.statements)
    visit(statement);
  visit(block.result);
}

void FlowBuilder::visit(typed::If& branch, Expr& /*expr*/) {
  visit(branch.condition);
  Frontier other = frontier_;
  visit(branch.then);
  std::swap(frontier_, other);
  visit(branch.otherwise);
  merge(other);
}

void FlowBuilder::visit(typed::Match& match, Expr& /*expr*/) {
  Holder* holder = subject(match.subject);
  Frontier ends;
  for (const typed::Match::Arm& arm : match.arms) {
    if (!arm.pattern->isWildcard())
      read(holder);
    Frontier unmatched = frontier_;
    bind(*arm.pattern, {holder});
    const Loan* outerLoans = loans_;
    if (arm.guard) {
      beginLoan(holder, /*isFrozen=*/true);
      visit(arm.guard);
      loans_ = outerLoans;
      llvm::append_range(unmatched, frontier_);
    }
    // An arm that binds no name has no way to reach the subject, so it holds no loan.
    if (!arm.pattern->variables().empty())
      beginLoan(holder);
    visit(arm.body);
    loans_ = outerLoans;
    llvm::append_range(ends, std::exchange(frontier_, unmatched));
  }
  frontier_.clear();
  merge(ends);
}

void FlowBuilder::visit(typed::Let& let, Expr& /*expr*/) {
  // A global outlives whatever it could borrow from.
  if (let.pattern->global() && let.subject->is(Access::Mode::Borrow))
    let.subject->as<Access>()->mode = Access::Mode::Copy;
  size_t temporaries = graph_.temporaries.size();
  Holder* holder = subject(let.subject);
  if (llvm::any_of(let.pattern->variables(), std::mem_fn(&typed::Variable::isGlobal)))
    graph_.temporaries.resize(temporaries);
  if (let.otherwise) {
    Frontier matched = frontier_;
    visit(let.otherwise);
    frontier_ = matched;
  }
  bind(*let.pattern, {holder});
}

/// The loop may end after `test`, and comes back to it after `body`.
void FlowBuilder::loop(Expr& expr, llvm::function_ref<void()> test,
                       llvm::function_ref<void()> body) {
  LoopRange& range = graph_.loops.emplace_back(graph_.events.size(), 0, loopRange_);
  {
    llvm::SaveAndRestore<const LoopRange*> inside(loopRange_, &range);
    loops_[&expr] = {add({Event::Kind::Point}), {}};
    if (test) {
      test();
      llvm::append_range(loops_[&expr].breaks, frontier_);
    }
    body();
  }
  link(std::exchange(frontier_, {}), range.first);
  range.last = graph_.events.size() - 1;
  merge(loops_[&expr].breaks);
}

void FlowBuilder::visit(typed::While& repeat, Expr& expr) {
  auto test = [&] { visit(repeat.condition); };
  loop(expr, repeat.condition ? llvm::function_ref<void()>(test) : nullptr,
       [&] { visit(repeat.body); });
}

void FlowBuilder::visit(typed::ForRange& repeat, Expr& expr) {
  operation({repeat.from, repeat.to, repeat.step});
  loop(expr, [] {}, [&] { visit(repeat.body); });
}

void FlowBuilder::visit(typed::ForEach& repeat, Expr& expr) {
  Holder* holder = subject(repeat.subject);
  const Type* type = repeat.subject->type;
  llvm::SaveAndRestore outerLoans(loans_);
  beginLoan(holder);
  // A key is like a field beside the values. Neither can be moved out of a map.
  Path entry = extended({holder}, {Step::Kind::Unknown, expr.span, type, type});
  bind(*repeat.key, extended(entry, {Step::Kind::Field, expr.span, type, repeat.key->type}));
  bind(*repeat.value, extended(type->is(TypeKind::Map) ? entry : Path{holder},
                               {Step::Kind::Index, expr.span, type, repeat.value->type}));
  loop(expr, [&] { read(holder); }, [&] { visit(repeat.body); });
}

void FlowBuilder::visit(typed::Jump& jump, Expr& /*expr*/) {
  Loop& target = loops_[jump.loop];
  if (jump.isBreak)
    llvm::append_range(target.breaks, frontier_);
  else
    link(frontier_, target.head);
  frontier_.clear();
}

void FlowBuilder::visit(typed::Return& leave, Expr& /*expr*/) {
  visit(leave.value);
  add({Event::Kind::Exit});
  frontier_.clear();
}

} // namespace sheer::ownership
