// `while`, `for`, `break` and `continue`.

#include "codegen/lower/comparisons.h"
#include "codegen/lower/function_lowering.h"

#include <llvm/IR/CFG.h>

namespace sheer::lower {
namespace {

/// Whether `to` is a constant with a value after it, in `direction`, for a counter to stop at.
bool hasRoomBeyond(const Value* to, const Type& type, int direction) {
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(to);
  return known &&
         !(direction > 0 ? known->isMaxValue(type.isSigned) : known->isMinValue(type.isSigned));
}

std::string counterName(const typed::ForRange& loop) {
  return loop.counter->name.empty() ? "value" : loop.counter->name.str();
}

BinaryOp testOf(bool isUpward, bool isInclusive) {
  if (isUpward)
    return isInclusive ? BinaryOp::LessOrEqual : BinaryOp::Less;
  return isInclusive ? BinaryOp::GreaterOrEqual : BinaryOp::Greater;
}

/// The character at `data`, and the number of its bytes.
std::pair<Value*, Value*> decode(Emitter& emitter, Value* data, Value* available) {
  Layout& layout = emitter.layout;
  Value* both = emitter.callHelper(
      {"decode.char", nullptr, layout.i64, {"data", "available"}, /*isAlwaysInlined=*/true},
      {data, available},
      [&](Emitter& inner, Values given) {
        Value* first = inner.CreateLoad(layout.i8, given[0], "first");
        inner.when(inner.CreateIsNotNeg(first), "ascii", [&] {
          inner.CreateRet(inner.CreateOr(inner.CreateZExt(first, layout.i64), uint64_t{1} << 32));
          inner.endPath();
        });
        llvm::CallInst* decoded = inner.callRuntime("sheer_decode", layout.i64, given, "decoded");
        decoded->setOnlyReadsMemory();
        return decoded;
      },
      "decoded");
  return {emitter.CreateTrunc(both, layout.i32, "char"), emitter.CreateLShr(both, 32, "size")};
}

} // namespace

void FunctionLowering::lowerLoopBody(const Expr& loop, const Expr& body, BasicBlock* next,
                                     BasicBlock* end) {
  loops_[&loop] = {next, end, cleanups_.size()};
  emit(body, nullptr);
}

void FunctionLowering::continueIn(BasicBlock* next) {
  if (llvm::pred_empty(next)) {
    delete next;
    return;
  }
  jump(next);
  start(next);
}

void FunctionLowering::closeLoop(BasicBlock* head, BasicBlock* end) {
  jump(head);
  variables->seal(head);
  start(end);
}

Value* FunctionLowering::lower(const typed::While& loop, Target target) {
  BasicBlock* head = makeBlock(loop.condition ? "while.test" : "while.body");
  BasicBlock* end = makeBlock("while.end");
  CreateBr(head);
  startLoop(head);
  if (loop.condition) {
    BasicBlock* body = makeBlock("while.body");
    branchOn(*loop.condition, body, end);
    start(body);
  }
  lowerLoopBody(target.expr, *loop.body, head, end);
  closeLoop(head, end);
  return nullptr;
}

Value* FunctionLowering::lower(const typed::ForRange& loop, Target target) {
  Value* from = scalar(*loop.from);
  Value* to = scalar(*loop.to);
  Value* step = widen(*this, loop.step->type, scalar(*loop.step));
  defineScalar(*loop.counter, from, /*mayBeRedefined=*/true);
  describe(*loop.counter);

  const llvm::APSInt* known = loop.step->integer();
  int direction = known && *known == 1 ? 1 : known && *known == -1 ? -1 : 0;
  if (direction != 0 && (!loop.isInclusive || hasRoomBeyond(to, *loop.from->type, direction)))
    lowerCountingLoop(loop, target.expr, to, direction);
  else
    lowerSteppingLoop(loop, target.expr, to, step);
  return nullptr;
}

/// The textbook loop: test, body, add one. It is used where adding one cannot overflow.
void FunctionLowering::lowerCountingLoop(const typed::ForRange& loop, const Expr& expr, Value* to,
                                         int direction) {
  const Type* type = loop.from->type;
  VariableStore::Id counter = stored_[loop.counter];
  BasicBlock* head = makeBlock("for.test");
  BasicBlock* next = makeBlock("for.next");
  BasicBlock* end = makeBlock("for.end");
  CreateBr(head);
  startLoop(head);
  proceedIf(emitComparison(*this, testOf(direction > 0, loop.isInclusive), type,
                           variables->read(counter), to),
            end, "for.body");
  lowerLoopBody(expr, *loop.body, next, end);
  continueIn(next);
  Value* current = variables->read(counter);
  Value* one = getIntN(type->number, 1);
  std::string name = counterName(loop) + ".next";
  variables->write(counter, direction > 0
                                ? CreateAdd(current, one, name, !type->isSigned, type->isSigned)
                                : CreateSub(current, one, name, !type->isSigned, type->isSigned));
  closeLoop(head, end);
}

/// Any other loop asks, after each turn, whether the distance that is left allows another step. So
/// the counter never passes the bound, and cannot overflow.
void FunctionLowering::lowerSteppingLoop(const typed::ForRange& loop, const Expr& expr, Value* to,
                                         Value* step) {
  const Type* type = loop.from->type;
  VariableStore::Id counter = stored_[loop.counter];
  if (!loop.step->integer() || loop.step->integer()->isZero())
    checkThat(*this, "step", CreateIsNotNull(step, "moves"), "the step of a `for` loop cannot be 0",
              site(loop.step->span));
  Value* isUpward = loop.step->type->isSigned ? CreateIsNotNeg(step, "is.upward") : getTrue();
  auto byDirection = [&](llvm::function_ref<Value*(bool isUp)> make) {
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(isUpward);
    if (known)
      return make(known->isOne());
    Value* up = make(true);
    return CreateSelect(isUpward, up, make(false));
  };
  Value* stride = byDirection([&](bool isUp) { return isUp ? step : CreateNeg(step, "stride"); });

  BasicBlock* body = makeBlock("for.body");
  BasicBlock* next = makeBlock("for.next");
  BasicBlock* end = makeBlock("for.end");
  Value* from = variables->read(counter);
  CreateCondBr(byDirection([&](bool isUp) {
                 return emitComparison(*this, testOf(isUp, loop.isInclusive), type, from, to);
               }),
               body, end);
  startLoop(body);
  lowerLoopBody(expr, *loop.body, next, end);
  continueIn(next);
  Value* current = variables->read(counter);
  Value* more = nullptr;
  if (stride == getInt64(1) && loop.isInclusive) {
    more = CreateICmpNE(current, to, "more");
  } else {
    Value* left = byDirection([&](bool isUp) {
      return isUp ? CreateSub(to, current, "left") : CreateSub(current, to, "left");
    });
    more = CreateICmp(loop.isInclusive ? llvm::CmpInst::ICMP_UGE : llvm::CmpInst::ICMP_UGT,
                      CreateZExt(left, layout.i64), stride, "more");
  }
  variables->write(counter, CreateAdd(current, CreateTrunc(step, current->getType()),
                                      counterName(loop) + ".next"));
  CreateCondBr(more, body, end);
  variables->seal(body);
  start(end);
}

Value* FunctionLowering::lower(const typed::ForEach& loop, Target target) {
  const Type* type = loop.subject->type;
  Subject subject = evaluateSubject(*loop.subject, "subject");
  if (subject.putBack)
    cleanups_.push_back(*subject.putBack);
  std::optional<MapEntries> map;
  if (type->is(TypeKind::Map))
    map.emplace(static_cast<Emitter&>(*this), type, subject.value);
  Value* data = map ? nullptr : elements(type, subject.value);
  Value* count = map ? map->slots() : length(type, subject.value);

  BasicBlock* head = makeBlock("for.test");
  BasicBlock* next = makeBlock("for.next");
  BasicBlock* end = makeBlock("for.end");
  VariableStore::Id counter = variables->declare(layout.i64, "index", /*isMutable=*/true);
  variables->write(counter, getInt64(0));
  CreateBr(head);
  startLoop(head);
  Value* index = variables->read(counter);
  proceedIf(CreateICmpSLT(index, count, "lt"), end, "for.body");

  Subject key{index, false};
  Subject value{nullptr, true};
  Value* advance = getInt64(1);
  if (map) {
    Value* entry = map->at(index);
    proceedIf(map->isLive(entry), next, "for.entry");
    key = {map->key(entry), true};
    value.value = map->value(entry);
  } else if (type->is(TypeKind::Str)) {
    value.isAddress = false;
    Value* first = CreateInBoundsGEP(layout.i8, data, index, "first");
    std::tie(value.value, advance) = decode(*this, first, CreateNSWSub(count, index, "available"));
  } else {
    value.value = element(type->element(), data, index);
  }
  bindAlways(*loop.key, key);
  bindAlways(*loop.value, value);

  lowerLoopBody(target.expr, *loop.body, next, end);
  continueIn(next);
  variables->write(counter, CreateNSWAdd(index, advance, "index.next"));
  closeLoop(head, end);
  return nullptr;
}

Value* FunctionLowering::lower(const typed::Jump& leave, Target /*target*/) {
  Loop loop = loops_.lookup(leave.loop);
  unwindTo(loop.cleanups);
  jump(leave.isBreak ? loop.end : loop.next);
  endPath();
  return nullptr;
}

} // namespace sheer::lower
