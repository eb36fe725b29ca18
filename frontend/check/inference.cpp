// How expressions that must agree find their common type, and the few implicit conversions.

#include "frontend/check/body_checker.h"

#include <llvm/Support/SaveAndRestore.h>

#include <numeric>

namespace sheer {

using typed::Expr;

bool serves(const Type* from, const Type* to) {
  return from == to || from->isNever() || from->hasError || to->hasError ||
         (to->is(TypeKind::Optional) && serves(from, to->element()));
}

namespace {

/// For the kinds of node that have no part to ask.
std::optional<Firmness> firmnessOfLeaf(const ast::Node& node) {
  if (const auto* integer = node.as<ast::IntegerLiteral>())
    return integer->value > INT64_MAX ? Firmness::HugeLiteral : Firmness::IntegerLiteral;
  if (node.as<ast::CharLiteral>())
    return Firmness::IntegerLiteral;
  if (node.as<ast::FloatLiteral>())
    return Firmness::FloatLiteral;
  if (node.as<ast::NoneLiteral>() || node.as<ast::InferredVariant>() || node.as<ast::Lambda>())
    return Firmness::Untyped;
  if (node.as<ast::Return>() || node.as<ast::Jump>())
    return Firmness::Untyped;
  if (const auto* call = node.as<ast::Call>())
    return call->callee->as<ast::InferredVariant>() ? Firmness::Untyped : Firmness::Typed;
  return std::nullopt;
}

} // namespace

Firmness BodyChecker::firmness(const ast::Node& node) {
  if (std::optional<Firmness> known = firmnessOfLeaf(node))
    return *known;
  if (const auto* inner = node.as<ast::Parenthesised>())
    return firmness(*inner->value);
  if (const auto* some = node.as<ast::Some>())
    return firmness(*some->value);
  if (const auto* unary = node.as<ast::Unary>(); unary && unary->op != UnaryOp::Try) {
    Firmness operand = firmness(*unary->operand);
    return operand == Firmness::HugeLiteral && unary->op == UnaryOp::Negate
               ? Firmness::IntegerLiteral
               : operand;
  }
  // The right operand first: it is the short one in a long chain.
  if (const auto* binary = node.as<ast::Binary>(); binary && isNumeric(binary->op))
    return isShift(binary->op) ? firmness(*binary->left) : firmest({binary->right, binary->left});
  if (const auto* choice = node.as<ast::If>())
    return firmest({choice->then, choice->otherwise});
  if (const auto* match = node.as<ast::Match>())
    return firmest(llvm::map_to_vector(match->arms, [](const auto& arm) { return arm.body; }));
  if (const auto* array = node.as<ast::Array>())
    return firmest(array->elements);
  if (const auto* repeat = node.as<ast::Repeat>())
    return firmness(*repeat->value);
  if (const auto* map = node.as<ast::Map>())
    return std::max(firmest(map->keys), firmest(map->values));
  if (const auto* tuple = node.as<ast::Tuple>()) {
    Firmness weakest = Firmness::Typed;
    for (const ast::Node* part : tuple->parts)
      weakest = std::max(weakest, firmness(*part));
    return weakest;
  }
  return firmness(peek(node));
}

Firmness BodyChecker::firmest(Nodes nodes) {
  Firmness result = Firmness::Untyped;
  for (const ast::Node* node : nodes)
    if (result != Firmness::Typed)
      result = std::min(result, firmness(*node));
  return result;
}

Firmness BodyChecker::firmness(const Entity& entity) {
  if (const auto* named = as<FunctionDecl>(entity); named && !named->syntax->generics.empty())
    return Firmness::Untyped;
  auto* constant = as<ConstDecl>(entity);
  llvm::SaveAndRestore nested(checker_.depth, checker_.depth + 1);
  if (!constant || constant->syntax->type || !checker_.checkDepth(constant->syntax->name))
    return Firmness::Typed;
  if (!constant->firmness) {
    constant->firmness = Firmness::Typed; // for a constant that names itself
    BodyChecker value(checker_, {constant->module}, function());
    value.isOutsideFunction_ = true;
    constant->firmness = value.firmness(*constant->syntax->value);
  }
  return *constant->firmness;
}

std::vector<size_t> BodyChecker::byFirmness(Nodes nodes) {
  std::vector<std::pair<Firmness, size_t>> ranked;
  for (auto [index, node] : llvm::enumerate(nodes))
    ranked.emplace_back(nodes.size() > 1 ? firmness(*node) : Firmness::Typed, index);
  llvm::sort(ranked);
  auto order = llvm::make_second_range(ranked);
  return {order.begin(), order.end()};
}

const Type* BodyChecker::naturalHint(const ast::Node& node) {
  return firmness(node) == Firmness::HugeLiteral ? types_.u64 : nullptr;
}

const Type* BodyChecker::checkAlike(Nodes nodes, const Type* hint, typed::Exprs& checked,
                                    llvm::function_ref<Expr*(size_t, const Type*)> checkOne) {
  checked.resize(nodes.size());
  const Type* guide = hint;
  for (size_t index : byFirmness(nodes)) {
    // Beside a `T`, `none` makes a `?T`.
    bool isNone = nodes[index]->as<ast::NoneLiteral>();
    if (isNone && guide != hint && !guide->is(TypeKind::Optional) && !guide->is(TypeKind::Pointer))
      guide = types_.optional(guide);
    checked[index] = checkOne ? checkOne(index, guide) : check(*nodes[index], guide);
    const Type* type = checked[index]->type;
    if (guide == hint && !type->isNever() && !(isKnown(hint) && serves(type, hint)))
      guide = type;
  }
  const Type* common = commonType(checked, hint);
  for (Expr*& expr : checked)
    expr = coerce(expr, common);
  return common;
}

/// The hint if it suits, else the first type. A `?T` wins over a `T`.
const Type* BodyChecker::commonType(const typed::Exprs& exprs, const Type* hint) {
  const Type* common = types_.never;
  if (isKnown(hint) && llvm::any_of(exprs, [&](const Expr* expr) {
        return !expr->type->isNever() && serves(expr->type, hint);
      }))
    common = hint;
  for (const Expr* expr : exprs)
    if (!common->hasError && !expr->type->isNever() && serves(common, expr->type))
      common = expr->type;
  // If none of them gives a value, any type will do.
  return !common->isNever() ? common : isKnown(hint) ? hint : types_.unit;
}

Expr* BodyChecker::coerce(Expr* expr, const Type* type) {
  const Type* found = expr->type;
  if (found == type || found->hasError)
    return expr;
  if (type->hasError)
    return invalid(expr->span);
  if (found->isNever())
    return make(expr->span, type, typed::Block{{expr}});
  if (serves(found, type))
    return make(expr->span, type,
                typed::Construct{type->successVariant(), {coerce(expr, type->element())}});

  bool isTruthAsNumber = type == types_.boolean && found->isInteger() && expr->integer();
  report(expr->span, Message::Mismatch, *type, *found).help =
      isTruthAsNumber ? "write `true` or `false`" : adviceOnMismatch(*type, *found);
  return invalid(expr->span);
}

} // namespace sheer
