// Reading and writing places. A place is looked up last: `prepare` evaluates its indices and keys
// in their turn, and `lookUp` follows them once nothing can change the containers any more.

#include "codegen/lower/comparisons.h"
#include "codegen/lower/function_lowering.h"
#include "codegen/lower/writing.h"

namespace sheer::lower {

using typed::Access;
using typed::Step;

namespace {

llvm::StringRef nameOf(const Access& access) {
  if (access.steps.empty())
    return access.variable && !access.variable->name.empty() ? access.variable->name : "value";
  const Step& last = access.steps.back();
  if (last.kind == Step::Kind::Field && !last.container->is(TypeKind::Tuple))
    return last.container->fields[last.field].name;
  return last.kind == Step::Kind::Index ? "element" : "value";
}

/// Such a format can be written straight onto the end of any string, since that cannot change it.
bool readsNoString(const typed::Format& format) {
  return llvm::all_of(format.pieces, [](const typed::Format::Piece& piece) {
    const Access* access = piece.value ? piece.value->as<Access>() : nullptr;
    return !piece.value || !piece.value->type->ownsMemory() || (access && access->isStatic);
  });
}

} // namespace

Value* FunctionLowering::prepare(const Access& access) {
  Value* root = access.variable   ? (access.variable->isGlobal ? unit.global(*access.variable)
                                                               : addresses_.lookup(access.variable))
                : access.isStatic ? unit.data.addressOf(*access.value)
                : access.isThroughPointer() ? scalar(*access.value)
                                            : materialise(*access.value);
  for (const Step& step : access.steps) {
    for (const Expr* expr : {step.operand, step.end}) {
      if (expr) {
        Value* value = operand(*expr);
        prepared_[expr] = value;
      }
    }
  }
  return root;
}

FunctionLowering::Place FunctionLowering::lookUp(const Access& access, Value* root) {
  const Variable* variable = access.variable;
  Place place{root, !variable            ? nullptr
                    : variable->isGlobal ? unit.tags.global(variable->type)
                                         : unit.tags.anywhere(variable->type)};
  for (const Step& step : access.steps)
    place = takeStep(step, place, access);
  if (access.isThroughPointer() && !source_.isInLibrary())
    place.tag = nullptr; // the user may have cast it from any other pointer
  for (const typed::OverlapCheck& check : access.overlapChecks)
    checkOverlap(check,
                 access.steps.empty() ? check.front().first->span : access.steps.back().span);
  return place;
}

FunctionLowering::Place FunctionLowering::takeStep(const Step& step, Place place,
                                                   const Access& access) {
  bool isWritten = access.mode == Access::Mode::Lend || access.mode == Access::Mode::Write;
  const Type* container = step.container;
  Value* key = prepared_.lookup(step.operand);
  switch (step.kind) {
  case Step::Kind::Field:
    return {part(container, place.address, step.field), unit.tags.field(container, step.field)};
  case Step::Kind::Index: {
    // A lane has no address, so its place is that of its vector.
    if (container->isVector())
      return place;
    Value* index = widen(*this, step.operand->type, key);
    if (unit.options.isChecked)
      index = checkedIndex(*this, step.operand->type, index, length(container, place.address),
                           [&] { return site(step.span); });
    if (container->is(TypeKind::FixedArray))
      return {CreateInBoundsGEP(layout.of(container), place.address, {getInt64(0), index},
                                "element.ptr"),
              unit.tags.element(step.type)};
    return {element(step.type, elements(container, place.address), index),
            unit.tags.element(step.type)};
  }
  case Step::Kind::Payload: return {unwrap(step, place.address, isWritten)};
  case Step::Kind::Slice: return {slice(step, place.address)};
  case Step::Kind::Dereference:
    return {CreateGEP(layout.of(step.type), place.address, widen(*this, step.operand->type, key),
                      "target"),
            unit.tags.anywhere(step.type)};
  case Step::Kind::Entry:
  case Step::Kind::Unknown: break;
  }
  // The key of a loan may be needed again.
  Value* givesKey = access.mode == Access::Mode::Write && access.overlapChecks.empty()
                        ? mayTake(*step.operand)
                        : getFalse();
  Value* entry = emitCall(conventionOf(layout, *step.lookup), unit.function(*step.lookup), nullptr,
                          {{place.address, getFalse()}, {key, givesKey}}, step.span, nullptr);
  setName(entry, "entry.ptr");
  return {entry, unit.tags.anywhere(step.type)};
}

Value* FunctionLowering::unwrap(const Step& step, Value* address, bool isWritten) {
  const Type* type = step.container;
  Value* isPresent = CreateICmpEQ(tag(type, address), getInt8(step.variant), "is.present");
  if (!type->isResult())
    checkThat(*this, "unwrap", isPresent, "`!` found `none`", site(step.span));
  else
    checkWithDetail(*this, "result", isPresent,
                    "`!` found an error: ", part(type, address, 0, type->failureVariant()),
                    site(step.span));
  if (isWritten && type->isBoxed())
    emitUnshare(*this, type, address);
  return part(type, address, 0, step.variant);
}

/// A header that points into the original, and owns nothing.
Value* FunctionLowering::slice(const Step& step, Value* address) {
  const Type* container = step.container;
  auto lazySite = [&] { return site(step.span); };
  auto bound = [&](const Expr* expr) { return widen(*this, expr->type, prepared_.lookup(expr)); };
  Value* whole = length(container, address);
  Value* from = step.operand ? bound(step.operand) : getInt64(0);
  Value* to = step.end ? bound(step.end) : whole;
  auto isSigned = [](const Expr* expr) { return !expr || expr->type->isSigned; };
  checkSlice(*this, {from, to, isSigned(step.operand), isSigned(step.end), step.isInclusive}, whole,
             lazySite);
  if (step.isInclusive)
    to = CreateAdd(to, getInt64(1), "to");

  bool isStr = container->is(TypeKind::Str);
  Value* data = CreateInBoundsGEP(isStr ? layout.i8 : layout.of(container->element()),
                                  elements(container, address), from, "first");
  Value* view = temporary(step.type, "slice");
  setHeader(step.type, view, data, CreateNSWSub(to, from, "length"),
            isStr ? sharedStorage(container, address) : getInt64(0));
  return view;
}

void FunctionLowering::checkOverlap(const typed::OverlapCheck& check, Span span) {
  Value* differ = getFalse();
  for (auto [first, second] : check) {
    auto comparable = [&](const Expr* expr) {
      Value* value = prepared_.lookup(expr);
      return expr->type->isInteger() ? widen(*this, expr->type, value) : value;
    };
    differ = CreateLogicalOr(emitComparison(*this, BinaryOp::NotEqual, first->type,
                                            comparable(first), comparable(second)),
                             differ, "differ");
  }
  checkThat(*this, "apart", differ, "this overlaps a place that is lent with `&`", site(span));
}

Value* FunctionLowering::load(const Type* type, Place place, const llvm::Twine& name) {
  return tagged(CreateLoad(layout.inRegister(type), place.address, name), place.tag);
}

Value* FunctionLowering::lower(const Access& access, Target target) {
  if (access.isLane())
    return readLane(access);
  if (auto stored = stored_.find(access.variable); stored != stored_.end())
    return variables->read(stored->second);
  const Type* type = target.expr.type;
  Place place = lookUp(access, prepare(access));
  if (type->isScalar())
    return load(type, place, nameOf(access));
  if (access.mode == Access::Mode::Copy)
    emitCopy(*this, type, target.destination, place.address);
  else if (access.mode == Access::Mode::View)
    emitView(*this, type, target.destination, place.address);
  else if (access.takenParameter)
    emitMoveOrCopy(*this, type, target.destination, place.address,
                   mayTakeFlags_.lookup(access.takenParameter));
  else if (access.mode == Access::Mode::Move)
    emitMove(*this, type, target.destination, place.address);
  return nullptr;
}

/// What a scalar that was `old` becomes.
Value* FunctionLowering::updated(const typed::Assign& assign, llvm::function_ref<Value*()> old,
                                 Value* value) {
  if (!assign.op)
    return value;
  return applyOperator(*assign.op, assign.opSpan, assign.target->type, old(), *assign.value, value);
}

Value* FunctionLowering::lower(const typed::Assign& assign, Target target) {
  const auto& access = *assign.target->as<Access>();
  const Type* type = assign.target->type;
  if (access.isLane()) {
    assignLane(assign);
    return nullptr;
  }
  if (stored_.contains(access.variable)) {
    VariableStore::Id variable = stored_[access.variable];
    Value* value =
        updated(assign, [&] { return variables->read(variable); }, scalar(*assign.value));
    nameAfter(*access.variable, assign.op ? target.expr : *assign.value, value);
    variables->write(variable, value);
    return nullptr;
  }

  Value* root = prepare(access);
  if (const auto* format = assign.value->as<typed::Format>();
      format && assign.op && readsNoString(*format)) {
    std::vector<Value*> operands = evaluatePieces(*format);
    append(*format, operands, lookUp(access, root).address);
    return nullptr;
  }
  if (type->isScalar() || assign.op) {
    Value* value = operand(*assign.value);
    Place place = lookUp(access, root);
    if (type->is(TypeKind::Str))
      Writer(*this, place.address, type).value(assign.value->type, value, /*isQuoted=*/false);
    else
      tagged(CreateStore(updated(
                             assign, [&] { return load(type, place, nameOf(access)); }, value),
                         place.address),
             place.tag);
    return nullptr;
  }

  // The new value is built apart, since it may be made from the old one: `p = Point(p.y, p.x)`.
  Value* fresh = temporary(type, "new");
  store(*assign.value, fresh);
  Value* address = lookUp(access, root).address;
  // What a raw pointer points at may never have held a value.
  if (!access.isThroughPointer() || access.steps.size() > 1)
    emitDrop(*this, type, address);
  copyBytes(type, address, fresh);
  return nullptr;
}

} // namespace sheer::lower
