// The way into checking any expression or statement.

#include "frontend/check/body_checker.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer {

using typed::Expr;

Expr* BodyChecker::check(const ast::Node& node, const Type* hint) {
  llvm::SaveAndRestore nested(checker_.depth, checker_.depth + 1);
  // What was wanted here is unknown, so nothing that needs to know can be judged.
  if (!checker_.checkDepth(node.span) ||
      (hint && hint->hasError && firmness(node) == Firmness::Untyped))
    return invalid(node.span);
  Expr* expr = std::visit([&](const auto& syntax) { return check(syntax, Site{node.span, hint}); },
                          node.kind);
  // A call that is being typed lacks arguments, and so has not looked at those that it has.
  if (const auto* call = node.as<ast::Call>(); call && checker_.reader && expr->type->hasError)
    for (const ast::Call::Argument& argument : call->arguments)
      if (argument.value->span.text().contains(Reader::cursor))
        checkSubject(*argument.value);
  if (const Type* incomplete = checker_.findIncomplete(expr->type))
    return fail(node.span, Message::DefinedByItself, *incomplete);
  return checker_.validated(expr->type, node.span)->hasError ? invalid(node.span) : expr;
}

Expr* BodyChecker::checkAs(const ast::Node& node, const Type* type) {
  return coerce(check(node, type), type);
}

Expr* BodyChecker::checkInteger(const ast::Node& node) {
  return requireInteger(check(node, naturalHint(node)));
}

Expr* BodyChecker::requireInteger(Expr* expr) {
  if (expr->type->isInteger() || expr->type->hasError)
    return expr;
  return expr->type->isNever() ? coerce(expr, types_.i64)
                               : fail(expr->span, Message::NotAnInteger, *expr->type);
}

Expr* BodyChecker::check(const ast::Invalid& /*syntax*/, Site site) {
  return invalid(site.span);
}

Expr* BodyChecker::check(const ast::Parenthesised& syntax, Site site) {
  return check(*syntax.value, site.hint);
}

/// Where `&` is allowed, the construct around it deals with it, so it never gets here.
Expr* BodyChecker::check(const ast::Lend& /*syntax*/, Site site) {
  report(site.span, Message::NeedlessLend).help +=
      ", unless it is to be changed: then the parameter needs a `&` too";
  return invalid(site.span);
}

} // namespace sheer
