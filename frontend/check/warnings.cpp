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
    checker_.warnings.warn(
        literal.slice(groups[0].begin() - literal.text().begin(), groups[0].size()),
        Message::PlainHole, groups[0]);
    // That it seems unused is the same mistake.
    checker_.usage.forget(variable ? *variable : *environment_.module->variables[groups[1]].back());
    return;
  }
}

void BodyChecker::warnOfPlaceholder(Nodes printed) {
  if (printed.size() < 2 || !printed.front()->as<ast::StringLiteral>())
    return;
  Span literal = printed.front()->span;
  for (llvm::StringRef placeholder : {"{}", "%d", "%s", "%f"})
    if (size_t offset = literal.text().find(placeholder); offset != llvm::StringRef::npos) {
      checker_.warnings.warn(literal.slice(offset, 2), Message::Placeholder, placeholder);
      return;
    }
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
                                                           : loop->expr->span.begin);
}

} // namespace sheer
