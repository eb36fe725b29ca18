// Vectors: building them, their lanes, and their methods. A vector is one SSA value, like a number,
// so its operators are lowered by the code that lowers those of numbers.

#include "codegen/lower/comparisons.h"
#include "codegen/lower/function_lowering.h"
#include "codegen/lower/lanes.h"

namespace sheer::lower {

using typed::Access;
using Kind = typed::VectorMethod::Kind;

namespace {

/// Combines the lanes of `vector`, from the first to the last.
Value* foldLanes(Emitter& emitter, const Type* type, Value* vector,
                 llvm::function_ref<Value*(Value* soFar, Value* next)> combine) {
  Value* result = emitter.CreateExtractElement(vector, uint64_t{0}, "lane");
  for (unsigned index = 1; index < type->laneCount(); ++index)
    result = combine(result, emitter.CreateExtractElement(vector, index, "lane"));
  return result;
}

Value* emitSum(Emitter& emitter, const Type* type, Value* vector, LazySite site) {
  const Type* lane = type->lane();
  // Without the flag `reassoc` this adds in order. It starts from -0.0, which changes no sum.
  if (lane->isFloat())
    return emitter.CreateIntrinsic(
        llvm::Intrinsic::vector_reduce_fadd, vector->getType(),
        {llvm::ConstantFP::getNegativeZero(emitter.layout.of(lane)), vector}, {}, "sum");
  if (!emitter.unit.options.isChecked)
    return emitter.CreateUnaryIntrinsic(llvm::Intrinsic::vector_reduce_add, vector, {}, "sum");
  return emitter.callHelper(
      checkHelper("sum." + type->name, emitter.layout.of(lane), {"lanes"}), {vector, site()},
      [&](Emitter& check, Values given) {
        return foldLanes(check, type, given[0], [&](Value* soFar, Value* next) {
          return emitArithmetic(check, BinaryOp::Add, lane, soFar, next, lane,
                                [&] { return given[1]; });
        });
      },
      "sum");
}

/// What the prelude's `min` or `max` would give, if it were applied to one lane after another.
Value* emitExtreme(Emitter& emitter, const Type* type, Value* vector, bool isMin) {
  using namespace llvm::Intrinsic;
  const Type* lane = type->lane();
  std::string name = isMin ? "min" : "max";
  if (lane->isInteger()) {
    ID ofSigned = isMin ? vector_reduce_smin : vector_reduce_smax;
    ID ofUnsigned = isMin ? vector_reduce_umin : vector_reduce_umax;
    return emitter.CreateUnaryIntrinsic(lane->isSigned ? ofSigned : ofUnsigned, vector, {}, name);
  }
  // LLVM's reductions of floats have other rules for NaN and for the two zeros.
  auto body = [&](Emitter& inner, Values given) {
    return foldLanes(inner, type, given[0], [&](Value* soFar, Value* next) {
      BinaryOp beats = isMin ? BinaryOp::Less : BinaryOp::Greater;
      return inner.CreateSelect(emitComparison(inner, beats, lane, next, soFar), next, soFar, name);
    });
  };
  return emitter.callHelper(
      {"reduce." + name + "." + type->name, type, emitter.layout.of(lane), {"lanes"}}, vector, body,
      name);
}

/// How the lanes of a vector lie in an array, where a bool is a byte rather than a bit.
llvm::Type* asElements(Layout& layout, const Type* vector) {
  return vector->isMask() ? llvm::FixedVectorType::get(layout.i8, vector->laneCount())
                          : layout.inRegister(vector);
}

} // namespace

Value* FunctionLowering::buildVector(const typed::Construct& construct, const Type* type) {
  Value* vector = llvm::PoisonValue::get(layout.inRegister(type));
  for (auto [index, lane] : llvm::enumerate(construct.parts))
    vector = CreateInsertElement(vector, scalar(*lane), index, "lanes");
  return vector;
}

// ---- Lanes

Value* FunctionLowering::vectorAround(const Access& access, Place place) {
  auto stored = stored_.find(access.variable);
  return stored != stored_.end() ? variables->read(stored->second)
                                 : load(access.steps.back().container, place, "vector");
}

Value* FunctionLowering::laneIndex(const typed::Step& step, Value* index) {
  const Type* type = step.operand->type;
  return checkedIndex(*this, type, widen(*this, type, index), getInt64(step.container->laneCount()),
                      [&] { return site(step.span); });
}

Value* FunctionLowering::readLane(const Access& access) {
  const typed::Step& step = access.steps.back();
  // A result such as `a + b` need not go through memory.
  bool isOfResult = !access.variable && access.steps.size() == 1;
  Value* vector =
      isOfResult ? scalar(*access.value) : vectorAround(access, lookUp(access, prepare(access)));
  Value* index = isOfResult ? scalar(*step.operand) : prepared_.lookup(step.operand);
  return CreateExtractElement(vector, laneIndex(step, index), "lane");
}

/// Replaces the whole vector by one that differs in that lane.
void FunctionLowering::assignLane(const typed::Assign& assign) {
  const auto& access = *assign.target->as<Access>();
  const typed::Step& step = access.steps.back();
  Value* root = prepare(access);
  Value* value = scalar(*assign.value);
  Place place = lookUp(access, root);
  Value* index = laneIndex(step, prepared_.lookup(step.operand));
  Value* vector = vectorAround(access, place);
  value = updated(assign, [&] { return CreateExtractElement(vector, index, "lane"); }, value);
  vector = CreateInsertElement(vector, value, index, "lanes");
  if (auto stored = stored_.find(access.variable); stored != stored_.end())
    variables->write(stored->second, vector);
  else
    CreateStore(vector, place.address)->setMetadata(llvm::LLVMContext::MD_tbaa, place.tag);
}

// ---- Methods

FunctionLowering::Place FunctionLowering::lanesIn(const typed::VectorMethod& method,
                                                  const Type* vector, Value* address,
                                                  Value* index) {
  const Type* array = method.operands.end()[-2]->type;
  const Type* indexType = method.operands.back()->type;
  index = widen(*this, indexType, index);
  if (unit.options.isChecked)
    index = checkedLanes(*this, indexType, index, vector->laneCount(), length(array, address),
                         site(method.name));
  return {element(vector->lane(), elements(array, address), index),
          unit.tags.element(vector->lane())};
}

Value* FunctionLowering::lower(const typed::VectorMethod& method, Target target) {
  llvm::SmallVector<Value*> given;
  for (const Argument& argument : evaluateArguments(method.operands))
    given.push_back(argument.operand);
  const Type* type = method.kind == Kind::Load ? target.expr.type : method.operands.front()->type;
  switch (method.kind) {
  case Kind::Load: {
    Place place = lanesIn(method, type, given[0], given[1]);
    llvm::LoadInst* lanes = CreateLoad(asElements(layout, type), place.address, "lanes");
    lanes->setMetadata(llvm::LLVMContext::MD_tbaa, place.tag);
    return CreateTrunc(lanes, layout.inRegister(type), "mask");
  }
  case Kind::Store: {
    Place place = lanesIn(method, type, given[1], given[2]);
    CreateStore(CreateZExt(given[0], asElements(layout, type), "bytes"), place.address)
        ->setMetadata(llvm::LLVMContext::MD_tbaa, place.tag);
    return nullptr;
  }
  case Kind::Sum: return emitSum(*this, type, given[0], [&] { return site(method.name); });
  case Kind::Min:
  case Kind::Max: return emitExtreme(*this, type, given[0], method.kind == Kind::Min);
  case Kind::Any: return anyLane(*this, given[0]);
  case Kind::All: return allLanes(*this, given[0]);
  case Kind::Select: break;
  }
  return CreateSelect(given[0], given[1], given[2], "selected");
}

} // namespace sheer::lower
