// Calls of `extern` functions.

#include "codegen/lower/c_abi.h"
#include "codegen/lower/c_entries.h"
#include "codegen/lower/function_lowering.h"
#include "codegen/lower/writing.h"

#include <llvm/ADT/StringSwitch.h>

namespace sheer::lower {
namespace {

/// The libm functions whose results are exact, and which LLVM may so replace with instructions.
llvm::Intrinsic::ID exactIntrinsic(const typed::Function& function) {
  const Type* type = function.result;
  llvm::StringRef name = function.name;
  if (!type->isFloat() || function.parameters.size() != 1 || function.parameters[0]->type != type ||
      function.parameters[0]->isLent() || function.isVariadic ||
      (type->number == 32 && !name.consume_back("f")))
    return llvm::Intrinsic::not_intrinsic;
  return llvm::StringSwitch<llvm::Intrinsic::ID>(name)
      .Case("sqrt", llvm::Intrinsic::sqrt)
      .Case("fabs", llvm::Intrinsic::fabs)
      .Case("floor", llvm::Intrinsic::floor)
      .Case("ceil", llvm::Intrinsic::ceil)
      .Case("trunc", llvm::Intrinsic::trunc)
      .Case("round", llvm::Intrinsic::round)
      .Default(llvm::Intrinsic::not_intrinsic);
}

} // namespace

Value* FunctionLowering::toC(const Expr& argument, Value* operand, bool isVariadic) {
  const Type* type = argument.type;
  if (type->isArray())
    return elements(type, operand);
  if (argument.isLent())
    return operand;
  if (const auto* closure = argument.as<typed::Closure>())
    return defineCallback(unit, *closure->function);
  if (argument.text())
    return unit.data.cString(*argument.text());
  if (type->is(TypeKind::Str)) {
    // A string may be a slice of a longer one, so the NUL goes on a copy.
    Value* copy = temporary(type, "c.string");
    emitCopy(*this, type, copy, operand);
    dropLater(type, copy);
    Writer(*this, copy, type).text({"\0", 1});
    return elements(type, copy);
  }
  if (isVariadic && type->isFloat())
    return CreateFPExt(operand, getDoubleTy(), "promoted");
  if (isVariadic && isNarrowerThanInt(operand->getType()))
    return CreateIntCast(operand, layout.i32, type->isSigned, "promoted");
  return operand;
}

Value* FunctionLowering::callC(const typed::Call& call, llvm::ArrayRef<Argument> arguments,
                               Value* destination) {
  const typed::Function& callee = call.function->latest();
  if (llvm::Intrinsic::ID exact = exactIntrinsic(callee); exact != llvm::Intrinsic::not_intrinsic)
    return CreateUnaryIntrinsic(exact, arguments.front().operand);
  if (!callee.isInLibrary() && !llvm::is_contained(unit.lowered.externs, &callee))
    unit.lowered.externs.push_back(&callee);

  CSignature signature(layout, callee.result);
  std::vector<Value*> passed;
  if (signature.result.way == CValue::Way::Memory)
    passed.push_back(destination);
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    bool isVariadic = index >= callee.parameters.size();
    signature.add(argument->type, argument->isLent(), isVariadic);
    llvm::append_range(passed, signature.parameters.back().split(
                                   *this, toC(*argument, arguments[index].operand, isVariadic)));
  }
  llvm::FunctionType* type = signature.type(callee.isVariadic);
  llvm::CallInst* result = CreateCall(type, unit.symbols.external(callee.name, type), passed);
  result->setAttributes(signature.attributes);
  if (result->getType()->isStructTy())
    signature.result.join(
        *this, {CreateExtractValue(result, 0, "piece"), CreateExtractValue(result, 1, "piece")},
        destination);
  else if (signature.result.way == CValue::Way::Pieces)
    signature.result.join(*this, {result}, destination);
  // Rewriting `pow(2, x)` as `exp2(x)` could change the last digit.
  if (callee.result->isFloat())
    result->addFnAttr(llvm::Attribute::NoBuiltin);
  return result;
}

} // namespace sheer::lower
