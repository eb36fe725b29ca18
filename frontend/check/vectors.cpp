// Vectors: building them, and their built-in methods. Their operators are checked with those of
// scalars, by looking at `Type::lane`; what is special about them is here.

#include "frontend/check/body_checker.h"

#include <array>

namespace sheer {

using typed::Expr;
using typed::VectorMethod;

namespace {

struct Method {
  enum class Receiver : uint8_t { Any, Numbers, Mask };

  llvm::StringRef name;
  VectorMethod::Kind kind;
  Receiver receiver;
  size_t argumentCount = 0;

  bool appliesTo(const Type& type) const {
    return receiver == Receiver::Any || (receiver == Receiver::Mask) == type.isMask();
  }
};

constexpr auto methods = std::to_array<Method>({
    {"store", VectorMethod::Kind::Store, Method::Receiver::Any, 2},
    {"sum", VectorMethod::Kind::Sum, Method::Receiver::Numbers},
    {"min", VectorMethod::Kind::Min, Method::Receiver::Numbers},
    {"max", VectorMethod::Kind::Max, Method::Receiver::Numbers},
    {"any", VectorMethod::Kind::Any, Method::Receiver::Mask},
    {"all", VectorMethod::Kind::All, Method::Receiver::Mask},
    {"select", VectorMethod::Kind::Select, Method::Receiver::Mask, 2},
});

} // namespace

// ---- Building

Expr* BodyChecker::constructVector(const Type* type, Span name, Arguments arguments, Span span) {
  auto nodes = positional(arguments, name, type->laneCount(), type->laneCount());
  if (!nodes)
    return invalid(span);
  typed::Construct vector;
  for (const ast::Node* node : *nodes)
    vector.parts.push_back(checkAs(*node, type->lane()));
  return make(span, type, std::move(vector));
}

Expr* BodyChecker::splat(Expr* value, unsigned laneCount, Span span) {
  if (value->type->hasError)
    return value;
  return make(span, types_.vector(value->type, laneCount),
              typed::Repeat{value, makeInteger(span, types_.i64, laneCount)});
}

// ---- Operators

Expr* BodyChecker::spread(BinaryOp op, Expr* operand, const Type* other) {
  bool suits = operand->type == other->lane() ||
               (isShift(op) && operand->type->isInteger() && other->lane()->isInteger());
  return other->isVector() && suits ? splat(operand, other->laneCount(), operand->span) : operand;
}

Expr* BodyChecker::checkShiftCount(const ast::Node& node) {
  Expr* count = check(node, naturalHint(node));
  return count->type->isVector() ? count : requireInteger(count);
}

/// Some lanes may need the right side and others not, so `&&` and `||` are just `&` and `|`.
Expr* BodyChecker::combineMasks(const ast::Binary& syntax, Expr* left, Span span) {
  BinaryOp op = syntax.op == BinaryOp::And ? BinaryOp::BitAnd : BinaryOp::BitOr;
  Expr* right = spread(op, check(*syntax.right, types_.boolean), left->type);
  return makeBinary({op, syntax.opSpan, left, coerce(right, left->type)}, left->type, span);
}

/// The library asks `==` of any type, to find an element or a key, so there it has one answer. No
/// such exception is made for `<`: `min(a, b)` would then quietly give the whole of `a` or `b`.
const Type* BodyChecker::resultOfComparing(BinaryOp op, const Type* type) {
  if (!type->isVector() || (isEquality(op) && environment_.module->isLibrary()))
    return types_.boolean;
  return types_.vector(types_.boolean, type->laneCount());
}

// ---- Methods

std::vector<llvm::StringRef> BodyChecker::vectorMembers(const Type& type, bool isOnType) {
  if (!type.isVector())
    return {};
  if (isOnType)
    return {"splat", "load"};
  std::vector<llvm::StringRef> names{"len"};
  for (const Method& method : methods)
    if (method.appliesTo(type))
      names.push_back(method.name);
  return names;
}

bool BodyChecker::isVectorMember(const Type& type, Span name, bool isOnType) {
  return llvm::is_contained(vectorMembers(type, isOnType), name.text());
}

Expr* BodyChecker::callVectorFunction(const Type* type, Span name, Arguments arguments, Span span) {
  bool isSplat = name.text() == "splat";
  size_t count = isSplat ? 1 : 2;
  auto nodes = positional(arguments, name, count, count);
  if (!nodes)
    return invalid(span);
  if (isSplat)
    return splat(checkAs(*nodes->front(), type->lane()), type->laneCount(), span);
  typed::Exprs operands{checkLaneArray(type, *nodes->front(), /*isLent=*/false),
                        checkInteger(*nodes->back())};
  return make(span, type, VectorMethod{VectorMethod::Kind::Load, name, operands});
}

Expr* BodyChecker::callVectorMethod(Expr* receiver, Span name, Arguments arguments, Site site) {
  if (name.text() == "len")
    return positional(arguments, name, 0, 0) ? lengthOf(receiver, site.span) : invalid(site.span);
  const Method& method = *std::ranges::find(methods, name.text(), &Method::name);
  auto nodes = positional(arguments, name, method.argumentCount, method.argumentCount);
  if (!nodes)
    return invalid(site.span);
  if (method.kind == VectorMethod::Kind::Select)
    return checkSelect(receiver, name, *nodes, site);
  if (method.kind != VectorMethod::Kind::Store)
    return make(site.span, receiver->type->lane(), VectorMethod{method.kind, name, {receiver}});
  typed::Exprs operands{receiver, checkLaneArray(receiver->type, *nodes->front(), /*isLent=*/true),
                        checkInteger(*nodes->back())};
  return make(site.span, types_.unit, VectorMethod{method.kind, name, operands});
}

Expr* BodyChecker::checkSelect(Expr* mask, Span name, Nodes choices, Site site) {
  unsigned laneCount = mask->type->laneCount();
  typed::Exprs operands;
  const Type* type = checkAlike(choices, nullptr, operands, [&](size_t index, const Type* other) {
    Expr* choice = check(*choices[index], operandHint(other ? other : site.hint));
    return choice->type->canBeLane() ? splat(choice, laneCount, choice->span) : choice;
  });
  if (llvm::any_of(operands, [](const Expr* choice) { return choice->type->hasError; }))
    return invalid(site.span);
  if (type->laneCount() != laneCount)
    return fail(name, Message::BadSelection, *mask->type, *type, laneCount);
  operands.insert(operands.begin(), mask);
  return make(site.span, type, VectorMethod{VectorMethod::Kind::Select, name, operands});
}

/// What `load` reads or `store` writes. The bytes of a string can be read too.
Expr* BodyChecker::checkLaneArray(const Type* vector, const ast::Node& node, bool isLent) {
  const Type* lane = vector->lane();
  Expr* array = checkArgument(node, isLent, types_.array(lane));
  const Type* type = array->type;
  bool holdsLanes = type->isArray() ? type->element() == lane
                                    : type == types_.str && lane == types_.u8 && !isLent;
  if (holdsLanes || type->hasError)
    return borrow(array);
  return fail(node.span, Message::NotLaneArray, *vector, *lane, *type);
}

} // namespace sheer
