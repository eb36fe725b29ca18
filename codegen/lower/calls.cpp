// Calls of Sheer functions and of function values.

#include "codegen/lower/function_lowering.h"
#include "stdlib/runtime/runtime.h"

namespace sheer::lower {

using typed::Access;
using Role = Convention::Slot::Role;

/// Whether the callee may move from `argument`.
Value* FunctionLowering::mayTake(const Expr& argument) {
  if (!argument.is(Access::Mode::Give))
    return getInt1(!argument.is(Access::Mode::Borrow) && !argument.text() && !argument.holdsViews);
  const Variable* parameter = argument.as<Access>()->takenParameter;
  return parameter ? mayTakeFlags_.lookup(parameter) : getTrue();
}

std::vector<FunctionLowering::Argument>
FunctionLowering::evaluateArguments(const typed::Exprs& arguments) {
  std::vector<Argument> evaluated;
  for (const Expr* argument : arguments)
    evaluated.push_back({argument->isLent() ? prepare(*argument->as<Access>()) : operand(*argument),
                         mayTake(*argument), argument->as<typed::Closure>() != nullptr});

  // Making one entry of a map can shift another, so then all are made before any address is kept.
  bool mayRelocate = llvm::any_of(arguments, [](const Expr* argument) {
    return argument->isLent() && argument->as<Access>()->mayRelocate;
  });
  for (auto [argument, value] : llvm::zip_equal(arguments, evaluated))
    if (argument->isLent() && mayRelocate)
      lookUp(*argument->as<Access>(), value.operand);
  for (auto [argument, value] : llvm::zip_equal(arguments, evaluated))
    if (argument->isLent())
      value.operand = lookUp(*argument->as<Access>(), value.operand).address;
  return evaluated;
}

/// Under `-g`, a call is on the runtime's list for as long as it runs, for traps to show.
Value* FunctionLowering::whileListed(Span span, llvm::function_ref<Value*(Value* position)> call) {
  Value* position = isDebugged() ? site(span) : nullptr;
  if (!position)
    return call(nullptr);
  if (!callRecord_)
    callRecord_ = allocateSlot(
        *this, llvm::ArrayType::get(layout.i64, sizeof(runtime::Call) / sizeof(int64_t)), "call");

  callRuntime("sheer_enter_call", nullptr,
              {callRecord_, unit.data.cString(source_.name), position});
  Value* result = call(position);
  callRuntime("sheer_leave_call", nullptr, callRecord_);
  return result;
}

Value* FunctionLowering::emitCall(const Convention& convention, Value* code, Value* environment,
                                  llvm::ArrayRef<Argument> arguments, Span span,
                                  Value* destination) {
  auto* call = llvm::cast<llvm::CallInst>(whileListed(span, [&](Value* position) {
    return CreateCall(convention.type, code,
                      convention.arrange(destination, environment, arguments,
                                         [&] { return position ? position : site(span); }));
  }));
  for (auto [index, slot] : llvm::enumerate(convention.slots))
    if (slot.role == Role::Argument && arguments[slot.parameter].isLambda)
      call->addParamAttr(index, llvm::Attribute::get(Context, lambdaAttribute));
  return call;
}

Value* FunctionLowering::lower(const typed::Call& call, Target target) {
  Value* closure = call.callee ? operand(*call.callee) : nullptr;
  std::vector<Argument> arguments = evaluateArguments(call.arguments);
  Value* result = nullptr;
  if (closure) {
    const Type* type = call.callee->type;
    Value* code = CreateLoad(layout.ptr, closure, "code");
    result = emitCall(conventionOf(layout, *type), code, sharedStorage(type, closure), arguments,
                      call.nameSpan, target.destination);
  } else if (const typed::Function& callee = call.function->latest(); callee.body) {
    result = emitCall(conventionOf(layout, callee), unit.function(callee), nullptr, arguments,
                      call.nameSpan, target.destination);
  } else {
    result = whileListed(call.nameSpan, [&](Value* /*position*/) {
      return callC(call, arguments, target.destination);
    });
  }
  if (!target.expr.type->isScalar())
    return nullptr;
  if (llvm::isa<llvm::Instruction>(result))
    setName(result, closure ? "call" : call.function->span.text());
  return result;
}

} // namespace sheer::lower
