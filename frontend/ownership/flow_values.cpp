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
  return variable && access.steps.empty() && variable->type->isScalar() && !variable->isGlobal &&
         !variable->needsAddress && !variable->isLent();
}

} // namespace

void FlowBuilder::visit(Expr* expr) {
  if (expr)
    std::visit([&](auto& kind) { this->visit(kind, *expr); }, expr->kind);
}

/// Returns the borrow, if `expr` is one.
Holder* FlowBuilder::operand(Expr* expr, Pending& pending) {
  if (!expr || !expr->isBorrowed()) {
    visit(expr);
    return nullptr;
  }
  Pending keys;
  Holder* borrow = touch(*expr, prepare(*expr->as<Access>(), keys), Event::Kind::Read);
  finish(keys);
  return pending.emplace_back(borrow);
}

/// Like `operand`, for one that the operation does not keep. Returns what holds it, unless it is a
/// scalar.
Holder* FlowBuilder::readOnly(Expr* expr, Pending& pending, const typed::Variable* parameter) {
  if (!expr || expr->type->isScalar() || expr->isBorrowed())
    return operand(expr, pending);
  EventId first = add({Event::Kind::Point});
  visit(expr);
  add({Event::Kind::Point});
  Holder* holder = makeHolder({});
  // A lone copy has been found necessary, or is the value of a `var`.
  if (expr->type->ownsMemory() && !expr->as<Access>())
    graph_.temporaries.push_back({expr, holder, first, parameter});
  return pending.emplace_back(holder);
}

void FlowBuilder::operation(llvm::ArrayRef<Expr*> operands) {
  Pending pending;
  llvm::SmallVector<std::pair<Expr*, Path>, 1> lent;
  for (Expr* expr : operands) {
    if (expr && expr->isLent())
      lent.emplace_back(expr, prepare(*expr->as<Access>(), pending));
    else
      operand(expr, pending);
  }
  for (const auto& [expr, path] : lent)
    touch(*expr, path, Event::Kind::Write);
  finish(pending);
}

void FlowBuilder::finish(const Pending& pending) {
  // Temporaries last, so that each lasts for as long as the borrows beside it.
  for (bool isBorrow : {true, false})
    for (Holder* holder : pending)
      if (holder->isBorrow() == isBorrow)
        read(holder);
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

void FlowBuilder::offer(llvm::ArrayRef<Offer> offers) {
  if (!offers.empty())
    for (EventId ready = add({Event::Kind::Point}); const Offer& next : offers)
      graph_.offers.push_back({next.argument, next.parameter, ready});
}

void FlowBuilder::visit(typed::Call& call, Expr& expr) {
  Pending pending;
  operand(call.callee, pending);
  llvm::SmallVector<std::pair<Expr*, Path>, 2> lent;
  llvm::SmallVector<Offer, 2> offers;
  bool isToC = call.function && !call.function->body;
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    const typed::Variable* parameter =
        call.function && !isToC ? call.function->parameters[index] : nullptr;
    if (argument->isLent())
      lent.emplace_back(argument, prepare(*argument->as<Access>(), pending));
    else if (Holder* holder = readOnly(argument, pending, parameter);
             argument->isBorrowed() && !isToC)
      offers.push_back({holder, parameter});
  }
  offer(offers);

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
    readOnly(piece.value, pending);
  finish(pending);
}

void FlowBuilder::visit(typed::Binary& binary, Expr& /*expr*/) {
  if (Pending pending; isComparison(binary.op)) {
    readOnly(binary.left, pending);
    readOnly(binary.right, pending);
    return finish(pending);
  }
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
  llvm::SmallVector<Offer, 1> keys;
  for (const Step& step : target.steps)
    for (Holder* key : pending)
      if (key->access == step.operand && step.lookup && !loans_)
        keys.push_back({key, step.lookup->parameters.back()});
  operand(assign.value, pending);
  offer(keys);
  touch(*assign.target, path, assign.op ? Event::Kind::Write : Event::Kind::Overwrite);
  finish(pending);
}

} // namespace sheer::ownership
