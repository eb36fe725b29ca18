#include "codegen/lower/c_entries.h"

#include "codegen/lower/c_abi.h"
#include "codegen/lower/convention.h"
#include "codegen/lower/lifetimes.h"
#include "stdlib/runtime/runtime.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace sheer::lower {
namespace {

using Way = CValue::Way;

bool isCString(const typed::Variable& parameter) {
  return parameter.type->is(TypeKind::Str);
}

/// The operand for `parameter`, from what C has passed for it.
Value* receive(Emitter& entry, const typed::Variable& parameter, const CValue& value,
               Values passed) {
  for (Value* piece : passed)
    setName(piece, value.way == Way::Pieces ? "piece" : parameter.name);
  if (value.way != Way::Pieces && !isCString(parameter))
    return passed.front();
  Value* address = entry.temporary(parameter.type, parameter.name);
  if (value.way == Way::Pieces) {
    value.join(entry, passed, address);
  } else {
    // The function may keep its string for longer than C does.
    entry.clear(parameter.type, address);
    entry.callRuntime("sheer_write_c_string", nullptr, {address, passed.front()});
  }
  return address;
}

void returnToC(Emitter& entry, const CValue& result, Value* operand) {
  if (result.way == Way::Memory || result.type->isUnit()) {
    entry.CreateRetVoid();
    return;
  }
  llvm::SmallVector<Value*, 2> pieces = result.split(entry, operand);
  if (pieces.size() == 1)
    entry.CreateRet(pieces.front());
  else
    entry.CreateAggregateRet(pieces.data(), pieces.size());
}

llvm::Function* defineEntry(Unit& unit, const typed::Function& function, bool takesTurns) {
  CSignature signature(unit.layout, function.result);
  for (const typed::Variable* parameter : function.parameters)
    signature.add(parameter->type, parameter->isLent());
  Emitter entry(unit, unit.symbols.internal(function.name + ".from.c", signature.type()));
  llvm::Function* self = entry.function();
  self->setAttributes(
      llvm::AttributeList::get(self->getContext(), {self->getAttributes(), signature.attributes}));
  self->addFnAttr(helperAttribute);
  if (takesTurns)
    entry.callRuntime("sheer_enter_library", nullptr, {});

  auto all = llvm::to_vector_of<Value*>(llvm::make_pointer_range(self->args()));
  Values rest = all;
  Value* destination = nullptr;
  if (signature.result.way == Way::Memory)
    setName(destination = rest.consume_front(), "result");
  else if (signature.result.way == Way::Pieces)
    destination = entry.temporary(function.result, "result");
  std::vector<Convention::Argument> arguments;
  for (auto [parameter, value] : llvm::zip_equal(function.parameters, signature.parameters)) {
    arguments.push_back({receive(entry, *parameter, value, rest.take_front(value.pieces.size())),
                         /*mayTake=*/entry.getFalse()});
    rest = rest.drop_front(value.pieces.size());
  }

  llvm::CallInst* result =
      entry.CreateCall(unit.function(function),
                       conventionOf(unit.layout, function)
                           .arrange(destination, llvm::ConstantPointerNull::get(unit.layout.ptr),
                                    arguments, [&] { return entry.getInt32(runtime::noSite); }));
  if (unit.options.isDebugged)
    result->setIsNoInline();
  for (auto [parameter, argument] : llvm::zip_equal(function.parameters, arguments))
    if (isCString(*parameter))
      emitDrop(entry, parameter->type, argument.operand);
  if (takesTurns)
    entry.callRuntime("sheer_leave_library", nullptr, {});
  returnToC(entry, signature.result, destination ? destination : result);
  entry.finish();
  return self;
}

} // namespace

llvm::Function* defineCallback(Unit& unit, const typed::Function& lambda) {
  return defineEntry(unit, lambda, /*takesTurns=*/false);
}

void defineExport(Unit& unit, const typed::Function& function, bool isInLibrary) {
  unit.symbols.publish(*defineEntry(unit, function, isInLibrary), function.span.text());
}

} // namespace sheer::lower
