// Code that is valid, but hardly what was meant. usage.h has the warnings about variables.

#include "frontend/check/body_checker.h"

#include <llvm/Support/Regex.h>

namespace sheer {

using typed::Expr;

void BodyChecker::warnOfUnreachable(Nodes nodes, const typed::Exprs& statements) {
  size_t last = llvm::find_if(statements, [](const Expr* done) { return done->type->isNever(); }) -
                statements.begin();
  if (last + 1 < nodes.size())
    checker_.warnings.warn(nodes[last + 1]->span, Message::Unreachable)
        .label(nodes[last]->span, "control never gets past this");
}

void BodyChecker::warnOfUnreachableArm(const ast::Match& syntax, llvm::ArrayRef<Branch> arms) {
  size_t last = llvm::find_if(arms,
                              [](const Branch& arm) {
                                return !arm.guard && arm.pattern->as<typed::AnyPattern>();
                              }) -
                arms.begin();
  if (last + 1 < arms.size())
    checker_.warnings.warn(syntax.arms[last + 1].pattern->span, Message::Unreachable)
        .label(syntax.arms[last].pattern->span, "this matches every value");
}

void BodyChecker::warnOfEmptyRange(const ast::For& syntax, const typed::Exprs& bounds) {
  const llvm::APSInt* from = bounds[0]->integer();
  const llvm::APSInt* to = bounds[1]->integer();
  if (!syntax.step && from && syntax.to->as<ast::IntegerLiteral>() && to &&
      llvm::APSInt::compareValues(*from, *to) > 0)
    checker_.warnings.warn(syntax.subject->span.to(syntax.to->span), Message::EmptyLoop,
                           syntax.subject->span.text(), *to);
}

void BodyChecker::warnOfPositionAsKey(const ast::For& syntax, const Expr& subject) {
  const auto* call = subject.as<typed::Call>();
  if (call && call->nameSpan.text() == "items" && call->arguments.size() == 1 &&
      call->arguments.front()->type->is(TypeKind::Map) && syntax.second &&
      syntax.second->as<ast::NamePattern>() && !syntax.first->span.text().starts_with('i'))
    checker_.warnings.warn(syntax.first->span, Message::PositionAsKey, syntax.first->span.text());
}

/// A method of the library's core does nothing but give a result, unless it is given a way to.
void BodyChecker::warnOfDroppedValue(const Expr& statement) {
  const auto* call = statement.as<typed::Call>();
  if (call && call->function && call->function->span.file->name().starts_with("stdlib/core/") &&
      call->function->isInLibrary() && !call->arguments.empty() &&
      llvm::none_of(call->arguments, [](const Expr* argument) {
        return argument->isLent() || argument->type->is(TypeKind::Function);
      }))
    checker_.warnings.warn(call->nameSpan, Message::DroppedValue, call->nameSpan.text());
}

Expr* BodyChecker::checkPosition(const ast::Node& node) {
  Expr* position = checkInteger(node);
  if (position->integer() && position->integer()->isNegative())
    checker_.warnings.warn(position->span, Message::NegativeIndex);
  return position;
}

void BodyChecker::warnOfPlainHole(Span literal) {
  llvm::StringRef text = literal.text();
  if (!text.contains('{'))
    return;
  static const llvm::Regex hole("[{]([[:alpha:]_][[:alnum:]_]*)([.:[][^{}]*)?[}]");
  for (llvm::SmallVector<llvm::StringRef> groups; hole.match(text, &groups);
       text = text.drop_front(groups[0].end() - text.begin())) {
    auto* variable = findLocal(groups[1]);
    if (!variable && !environment_.module->variables.contains(groups[1]))
      continue;
    // Such a string is a template, or what is looked for in one.
    if (literal.file->lineAt(literal.begin).contains(".replace("))
      return;
    checker_.warnings.warn(literal.of(groups[0]), Message::PlainHole, groups[0]);
    // That it seems unused is the same mistake.
    checker_.usage.forget(variable ? *variable : *environment_.module->variables[groups[1]].back());
    return;
  }
}

void BodyChecker::warnOfPlaceholder(Nodes printed) {
  if (printed.size() < 2 || !printed.front()->as<ast::StringLiteral>())
    return;
  Span literal = printed.front()->span;
  static const llvm::Regex placeholder("[{](:[^{}]*)?[}]|%[-0-9.]*l*[dsf]");
  if (llvm::SmallVector<llvm::StringRef> groups; placeholder.match(literal.text(), &groups))
    checker_.warnings.warn(literal.of(groups[0]), Message::Placeholder, groups[0]);
}

void BodyChecker::noteChange(const Expr& statement) {
  const auto* assign = statement.as<typed::Assign>();
  const auto* call = statement.as<typed::Call>();
  // A method of the user's may print what it is lent, but none of the library's does.
  bool changesReceiver = call && call->function && call->function->isInLibrary() &&
                         !call->arguments.empty() && call->arguments.front()->isLent() &&
                         call->arguments.front()->span.begin == statement.span.begin;
  const Expr* target = assign            ? assign->target
                       : changesReceiver ? call->arguments.front()
                                         : nullptr;
  const auto* access = target ? target->as<typed::Access>() : nullptr;
  if (!access || !access->variable)
    return;
  // The next turn of a loop can read it higher up, unless that turn declares it anew.
  auto loop = llvm::find_if(frames_.back().loops, [&](const Loop& around) {
    return !around.expr->span.contains(access->variable->span);
  });
  checker_.usage.change(*access->variable, target->span,
                        loop == frames_.back().loops.end() ? statement.span.end
                                                           : loop->repeatsFrom);
}

} // namespace sheer
