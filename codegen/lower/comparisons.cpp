#include "codegen/lower/comparisons.h"

#include "codegen/lower/convention.h"
#include "codegen/lower/lanes.h"
#include "codegen/lower/lifetimes.h"
#include "stdlib/runtime/runtime.h"

namespace sheer::lower {
namespace {

using llvm::CmpInst;

/// The order of two values is -1, 0, 1, or this, when a NaN decides it.
constexpr int unordered = 2;

Value* compareScalars(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right) {
  auto emit = [&](llvm::StringRef name, CmpInst::Predicate ofFloats, CmpInst::Predicate ofSigned) {
    CmpInst::Predicate ofIntegers =
        type->isSigned ? ofSigned : llvm::ICmpInst::getUnsignedPredicate(ofSigned);
    return emitter.CreateCmp(type->isFloat() ? ofFloats : ofIntegers, left, right, name);
  };
  switch (op) {
  case BinaryOp::Equal: return emit("eq", CmpInst::FCMP_OEQ, CmpInst::ICMP_EQ);
  case BinaryOp::NotEqual: return emit("ne", CmpInst::FCMP_UNE, CmpInst::ICMP_NE);
  case BinaryOp::Less: return emit("lt", CmpInst::FCMP_OLT, CmpInst::ICMP_SLT);
  case BinaryOp::LessOrEqual: return emit("le", CmpInst::FCMP_OLE, CmpInst::ICMP_SLE);
  case BinaryOp::Greater: return emit("gt", CmpInst::FCMP_OGT, CmpInst::ICMP_SGT);
  default: return emit("ge", CmpInst::FCMP_OGE, CmpInst::ICMP_SGE);
  }
}

void returnUnless(Emitter& emitter, Value* isTie, Value* result) {
  emitter.when(emitter.CreateNot(isTie), "differ", [&] {
    emitter.CreateRet(result);
    emitter.endPath();
  });
}

Value* compareBytes(Emitter& emitter, const Type* str, Values both, Value* length) {
  return emitter.callRuntime(
      "memcmp", emitter.layout.i32,
      {emitter.elements(str, both[0]), emitter.elements(str, both[1]), length}, "difference");
}

/// The operands stay the caller's. `result` is null if the function gives a scalar.
Value* callLibrary(Emitter& emitter, const typed::Function& function, Values operands,
                   Value* result, const llvm::Twine& name = "") {
  std::vector<Convention::Argument> arguments;
  for (Value* operand : operands)
    arguments.push_back({operand, /*mayTake=*/emitter.getFalse()});
  return emitter.CreateCall(
      emitter.unit.function(function),
      conventionOf(emitter.layout, function)
          .arrange(result, nullptr, arguments, [&] { return emitter.getInt32(runtime::noSite); }),
      name);
}

Value* emitEqual(Emitter& emitter, const Type* type, Value* left, Value* right) {
  if (type->isScalar())
    return allLanes(emitter, compareScalars(emitter, BinaryOp::Equal, type->lane(), left, right));
  auto body = [&](Emitter& inner, Values both) -> Value* {
    auto require = [&](Value* holds) { returnUnless(inner, holds, inner.getFalse()); };
    if (type->is(TypeKind::Map))
      return callLibrary(inner, *type->mapEquality, both, nullptr, "eq");
    if (type->toArray)
      return onArrays(inner, type, both, [&](const Type* array, Values items) {
        return emitEqual(inner, array, items[0], items[1]);
      });
    if (type->hasVariants())
      require(inner.CreateICmpEQ(inner.tag(type, both[0]), inner.tag(type, both[1])));
    if (type->is(TypeKind::Array) || type->is(TypeKind::Str))
      require(inner.CreateICmpEQ(inner.length(type, both[0]), inner.length(type, both[1])));
    if (type->is(TypeKind::Str))
      return inner.CreateIsNull(compareBytes(inner, type, both, inner.length(type, both[0])), "eq");
    inner.forEachPart(type, both[0], [&](const Type* part, Emitter::PartFinder find) {
      require(emitEqual(inner, part, inner.operandAt(part, find(both[0])),
                        inner.operandAt(part, find(both[1]))));
    });
    return inner.getTrue();
  };
  return emitter.callHelper({"equal." + type->name, type, emitter.layout.i1, {"left", "right"}},
                            {left, right}, body, "eq");
}

Value* orderOfIntegers(Emitter& emitter, bool isSigned, Value* left, Value* right) {
  return emitter.CreateIntrinsic(emitter.layout.i8,
                                 isSigned ? llvm::Intrinsic::scmp : llvm::Intrinsic::ucmp,
                                 {left, right}, {}, "order");
}

Value* orderOfScalars(Emitter& emitter, const Type* type, Value* left, Value* right) {
  Value* order = emitter.getInt8(type->isFloat() ? unordered : 1);
  if (type->isFloat())
    order = emitter.CreateSelect(emitter.CreateFCmpOGT(left, right), emitter.getInt8(1), order);
  order = emitter.CreateSelect(compareScalars(emitter, BinaryOp::Less, type, left, right),
                               emitter.getInt8(-1), order);
  return emitter.CreateSelect(emitEqual(emitter, type, left, right), emitter.getInt8(0), order,
                              "order");
}

/// As in an array, the first lane that differs decides.
Value* orderOfVectors(Emitter& emitter, const Type* lane, Value* left, Value* right) {
  Value* differs = compareScalars(emitter, BinaryOp::NotEqual, lane, left, right);
  Value* leftLane = firstLaneWhere(emitter, differs, left);
  return orderOfScalars(emitter, lane, leftLane, firstLaneWhere(emitter, differs, right));
}

Value* emitOrder(Emitter& emitter, const Type* type, Value* left, Value* right);

/// The first difference decides; if there is none, the shorter comes first.
Value* orderOfSequences(Emitter& emitter, const Type* type, Values both) {
  auto decideBy = [&](Value* order) { returnUnless(emitter, emitter.CreateIsNull(order), order); };
  Value* leftLength = emitter.length(type, both[0]);
  Value* rightLength = emitter.length(type, both[1]);
  Value* common =
      emitter.CreateBinaryIntrinsic(llvm::Intrinsic::umin, leftLength, rightLength, {}, "common");
  if (type->is(TypeKind::Str))
    decideBy(orderOfIntegers(emitter, true, compareBytes(emitter, type, both, common),
                             emitter.getInt32(0)));
  else
    emitter.forEachIndex(common, [&](Value* index) {
      const Type* element = type->element();
      auto at = [&](Value* array) {
        return emitter.operandAt(element,
                                 emitter.element(element, emitter.elements(type, array), index));
      };
      decideBy(emitOrder(emitter, element, at(both[0]), at(both[1])));
    });
  return orderOfIntegers(emitter, false, leftLength, rightLength);
}

Value* emitOrder(Emitter& emitter, const Type* type, Value* left, Value* right) {
  if (type->isVector())
    return orderOfVectors(emitter, type->lane(), left, right);
  if (type->isScalar())
    return orderOfScalars(emitter, type, left, right);
  auto body = [&](Emitter& inner, Values both) -> Value* {
    auto decideBy = [&](Value* order) { returnUnless(inner, inner.CreateIsNull(order), order); };
    if (type->isArray() || type->is(TypeKind::Str))
      return orderOfSequences(inner, type, both);
    if (type->toArray)
      return onArrays(inner, type, both, [&](const Type* array, Values items) {
        return emitOrder(inner, array, items[0], items[1]);
      });
    if (type->hasVariants())
      decideBy(orderOfIntegers(inner, false, inner.tag(type, both[0]), inner.tag(type, both[1])));
    inner.forEachPart(type, both[0], [&](const Type* part, Emitter::PartFinder find) {
      decideBy(emitOrder(inner, part, inner.operandAt(part, find(both[0])),
                         inner.operandAt(part, find(both[1]))));
    });
    return inner.getInt8(0);
  };
  return emitter.callHelper({"order." + type->name, type, emitter.layout.i8, {"left", "right"}},
                            {left, right}, body, "order");
}

} // namespace

Value* onArrays(Emitter& emitter, const Type* type, Values collections,
                llvm::function_ref<Value*(const Type* array, Values arrays)> body) {
  const Type* array = type->toArray->result;
  std::vector<Value*> arrays;
  for (Value* collection : collections)
    callLibrary(emitter, *type->toArray, collection,
                arrays.emplace_back(emitter.temporary(array, "items")));
  Value* result = body(array, arrays);
  for (Value* items : arrays)
    emitDrop(emitter, array, items);
  return result;
}

Value* emitComparison(Emitter& emitter, BinaryOp op, const Type* type, Value* left, Value* right) {
  if (type->isScalar() && !type->isVector())
    return compareScalars(emitter, op, type, left, right);
  if (isEquality(op)) {
    Value* equal = emitEqual(emitter, type, left, right);
    return op == BinaryOp::Equal ? equal : emitter.CreateNot(equal, "ne");
  }
  // `a > b` is `b < a`; put that way round, `unordered` fails both tests.
  if (op == BinaryOp::Greater || op == BinaryOp::GreaterOrEqual)
    std::swap(left, right);
  bool isStrict = op == BinaryOp::Less || op == BinaryOp::Greater;
  return emitter.CreateICmp(isStrict ? CmpInst::ICMP_SLT : CmpInst::ICMP_SLE,
                            emitOrder(emitter, type, left, right), emitter.getInt8(0),
                            isStrict ? "lt" : "le");
}

} // namespace sheer::lower
