// `while`, `for`, `break` and `continue`.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;

std::pair<Expr*, bool> BodyChecker::checkLoopBody(const ast::Node& body,
                                                  std::optional<ast::Name> label, Expr* loop,
                                                  bool repeatsHead) {
  std::vector<Loop>& loops = frames_.back().loops;
  loops.push_back({label ? label->text() : "", loop, (repeatsHead ? loop->span : body.span).begin});
  Expr* checked = check(body);
  bool hasBreak = loops.back().hasBreak;
  loops.pop_back();
  return {checked, hasBreak};
}

Expr* BodyChecker::check(const ast::While& syntax, Site site) {
  Expr* loop = make(site.span, types_.unit, {});
  auto scope = scopes_.open();
  auto [condition, pattern] = checkCondition(syntax.condition);
  if (pattern)
    declare(*pattern);
  auto [body, hasBreak] = checkLoopBody(*syntax.body, syntax.label, loop, /*repeatsHead=*/true);
  if (pattern) {
    Expr* leave = make(condition->span, types_.never, typed::Jump{/*isBreak=*/true, loop});
    body = makeBranch(condition, pattern, body, leave, types_.unit, site.span);
    condition = nullptr;
  } else if (condition->integer() && !condition->integer()->isZero()) {
    condition = nullptr;
    loop->type = hasBreak ? types_.unit : types_.never;
  }
  loop->kind = typed::While{condition, body};
  return loop;
}

Expr* BodyChecker::check(const ast::For& syntax, Site site) {
  Expr* loop = make(site.span, types_.unit, {});
  auto scope = scopes_.open();
  loop->kind = syntax.to ? Expr::Kind(checkForRange(syntax, loop)) : checkForEach(syntax, loop);
  return loop;
}

typed::ForRange BodyChecker::checkForRange(const ast::For& syntax, Expr* loop) {
  typed::Exprs bounds;
  const Type* type = checkAlike({syntax.subject, syntax.to}, nullptr, bounds);
  if (!type->isInteger() && !type->hasError)
    type = fail(syntax.subject->span.to(syntax.to->span), Message::NotAnInteger, *type)->type;
  warnOfEmptyRange(syntax, bounds);
  Expr* step = syntax.step ? checkInteger(*syntax.step) : makeInteger(loop->span, types_.i64, 1);
  if (syntax.second) {
    report(syntax.second->span, Message::RangeWithTwoNames);
    bindAlways(*syntax.second, types_.error, Variable::Kind::Counter);
  }
  const auto* counter =
      bindAlways(*syntax.first, type, Variable::Kind::Counter)->as<typed::AnyPattern>();
  return {counter && counter->variable
              ? counter->variable
              : makeVariable("", syntax.first->span, type, Variable::Kind::Counter),
          bounds[0],
          bounds[1],
          syntax.isInclusive,
          step,
          checkLoopBody(*syntax.body, syntax.label, loop).first};
}

const Type* BodyChecker::cannotLoop(const Expr& subject) {
  bool hasItems =
      llvm::is_contained(checker_.memberNames(subject.type, *environment_.module), "items");
  Diagnostic& diagnostic = report(subject.span, Message::CannotLoop, *subject.type);
  if (hasItems)
    diagnostic.help = "go over its `items`";
  return types_.error;
}

typed::ForEach BodyChecker::checkForEach(const ast::For& syntax, Expr* loop) {
  Expr* subject = checkSubject(*syntax.subject);
  warnOfPositionAsKey(syntax, *subject);
  const Type* type = subject->type;
  bool isMap = type->is(TypeKind::Map);
  if (!isMap && !type->hasLength() && !type->hasError)
    type = cannotLoop(*subject);
  else if (subject->isLent() && (type == types_.str || (isMap && !syntax.second)))
    report(syntax.subject->span, Message::CannotLendParts,
           isMap ? "keys of a map" : "chars of a string");

  if (isMap && !syntax.second && syntax.first->as<ast::TuplePattern>() &&
      !type->key()->is(TypeKind::Tuple)) {
    report(syntax.first->span, Message::PatternMismatch, *type->key()).help =
        "write `for key, value in`, without parentheses";
    std::tie(type, isMap) = std::pair(types_.error, false);
  }

  // One name alone takes the keys of a map, and the values of anything else.
  const ast::Pattern* key = syntax.second || isMap ? syntax.first : nullptr;
  const ast::Pattern* value = key ? syntax.second : syntax.first;
  const Type* keyType = isMap ? type->key() : type->hasError ? type : types_.i64;
  const Type* valueType = type == types_.str ? types_.character
                          : type->hasError   ? type
                                             : type->value();
  auto bind = [&](const ast::Pattern* pattern, const Type* partType, Variable::Kind kind) {
    return pattern ? bindAlways(*pattern, partType, kind) : anyPattern(loop->span, partType);
  };
  return {bind(key, keyType, Variable::Kind::Counter),
          bind(value, valueType, bindingKind(*subject)), subject,
          checkLoopBody(*syntax.body, syntax.label, loop).first};
}

Expr* BodyChecker::check(const ast::Jump& syntax, Site site) {
  for (Loop& loop : llvm::reverse(frames_.back().loops)) {
    if (!syntax.label || syntax.label->text() == loop.label) {
      loop.hasBreak |= syntax.isBreak;
      return make(site.span, types_.never, typed::Jump{syntax.isBreak, loop.expr});
    }
  }
  if (syntax.label)
    return fail(*syntax.label, Message::UnknownLabel, syntax.label->text());
  return fail(site.span, Message::OutsideLoop, site.span.text());
}

} // namespace sheer
