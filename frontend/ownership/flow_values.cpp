// The events of expressions. An operand that is borrowed is read twice: in its turn, and again when
// its operation takes place. Any change between the two shows that it has to be a copy.

#include "frontend/ownership/flow_builder.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer::ownership {

using typed::Access;
using typed::Step;

namespace {

/// Whether `access` is of a scalar that nothing else can have a name for. Most accesses are.
bool isPrivate(const Access& access) {
  const typed::Variable* variable = access.variable;
  return variable && variable->type->isScalar() && !variable->isGlobal && !variable->needsAddress &&
         !variable->isLent();
}

} // namespace

void FlowBuilder::visit(Expr* expr) {
  if (expr)
    std::visit([&](auto& kind) { visit(kind, *expr); }, expr->kind);
}

/// Returns the borrow, if `expr` is one.
Holder* FlowBuilder::operand(Expr* expr, Pending& pending) {
  if (!expr || !expr->is(Access::Mode::Borrow)) {
    visit(expr);
    return nullptr;
  }
  Pending keys;
  Holder* borrow = touch(*expr, prepare(*expr->as<Access>(), keys), Event::Kind::Read);
  finish(keys);
  return pending.emplace_back(borrow);
}

void FlowBuilder::operation(llvm::ArrayRef<Expr*> operands) {
  Pending pending;
  for (Expr* expr : operands)
    operand(expr, pending);
  finish(pending);
}

void FlowBuilder::finish(const Pending& pending) {
  for (Holder* borrow : pending)
    read(borrow);
}

/// Evaluates the indices and keys of a place. Looking it up comes later, in `touch`.
Path FlowBuilder::prepare(Access& access, Pending& pending) {
  if (!access.isStatic)
    visit(access.value);
  Path path = access.variable
                  ? pathOf(access.variable)
                  : Path{makeHolder({.isForeign = access.isStatic || access.isThroughPointer()})};
  for (const Step& step : access.steps) {
    operand(step.operand, pending);
    visit(step.end);
    path.steps.push_back(&step);
  }
  return path;
}

/// Returns a holder that stands for the place from now on.
Holder* FlowBuilder::touch(Expr& expr, const Path& path, Event::Kind kind) {
  add({kind, &expr, path});
  Holder* holder = makeHolder({.access = &expr, .source = path});
  // Making an absent entry evaluates the defaults of its fields, which can call anything.
  for (const Step& step : expr.as<Access>()->steps) {
    if (step.lookup && kind != Event::Kind::Read) {
      llvm::SaveAndRestore lent(
          loans_, static_cast<const Loan*>(&graph_.loans.emplace_back(holder, loans_)));
      add({.kind = Event::Kind::Call, .expr = &expr, .function = step.lookup});
    }
  }
  return holder;
}

void FlowBuilder::visit(Access& access, Expr& expr) {
  if (isPrivate(access))
    return;
  Pending keys;
  add({Event::Kind::Read, &expr, prepare(access, keys)});
  finish(keys);
}

void FlowBuilder::visit(typed::Call& call, Expr& expr) {
  Pending pending;
  operand(call.callee, pending);
  llvm::SmallVector<std::pair<Expr*, Path>, 2> lent;
  llvm::SmallVector<Offer, 2> offers;
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    if (argument->isLent())
      lent.emplace_back(argument, prepare(*argument->as<Access>(), pending));
    else if (Holder* borrow = operand(argument, pending);
             borrow && call.function && call.function->body)
      offers.push_back({borrow, call.function->parameters[index]});
  }
  if (!offers.empty())
    for (EventId ready = add({Event::Kind::Point}); const Offer& offer : offers)
      graph_.offers.push_back({offer.argument, offer.parameter, ready});

  llvm::SaveAndRestore outerLoans(loans_);
  for (const auto& [argument, path] : lent)
    beginLoan(touch(*argument, path, Event::Kind::Write));
  add({.kind = Event::Kind::Call, .expr = &expr, .function = call.function});
  finish(pending);
}

void FlowBuilder::visit(typed::Closure& closure, Expr& expr) {
  operation(closure.captures);
  add({.kind = Event::Kind::Mention, .expr = &expr, .function = closure.function});
}

void FlowBuilder::visit(typed::Format& format, Expr& /*expr*/) {
  Pending pending;
  for (const typed::Format::Piece& piece : format.pieces)
    operand(piece.value, pending);
  finish(pending);
}

void FlowBuilder::visit(typed::Binary& binary, Expr& /*expr*/) {
  if (binary.op != BinaryOp::And && binary.op != BinaryOp::Or)
    return operation({binary.left, binary.right});
  visit(binary.left);
  Frontier decided = frontier_;
  visit(binary.right);
  merge(decided);
}

void FlowBuilder::visit(typed::Assign& assign, Expr& /*expr*/) {
  Access& target = *assign.target->as<Access>();
  if (isPrivate(target))
    return visit(assign.value);
  Pending pending;
  Path path = prepare(target, pending);
  operand(assign.value, pending);
  touch(*assign.target, path, assign.op ? Event::Kind::Write : Event::Kind::Overwrite);
  finish(pending);
}

} // namespace sheer::ownership
