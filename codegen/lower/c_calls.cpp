// Calls of `extern` functions.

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

bool isNarrowerThanInt(const Value* value) {
  return value->getType()->isIntegerTy() && value->getType()->getIntegerBitWidth() < 32;
}

} // namespace

Value* FunctionLowering::toC(const Expr& argument, Value* operand, bool isVariadic) {
  const Type* type = argument.type;
  if (type->isArray())
    return elements(type, operand);
  if (argument.isLent())
    return operand;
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
  if (isVariadic && isNarrowerThanInt(operand))
    return CreateIntCast(operand, layout.i32, type->isSigned, "promoted");
  return operand;
}

Value* FunctionLowering::callC(const typed::Call& call, llvm::ArrayRef<Argument> arguments) {
  const typed::Function& callee = call.function->latest();
  if (llvm::Intrinsic::ID exact = exactIntrinsic(callee); exact != llvm::Intrinsic::not_intrinsic)
    return CreateUnaryIntrinsic(exact, arguments.front().operand);
  if (!callee.isInLibrary() && !llvm::is_contained(unit.lowered.externs, &callee))
    unit.lowered.externs.push_back(&callee);

  std::vector<Value*> passed;
  std::vector<llvm::Type*> parameters;
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    bool isVariadic = index >= callee.parameters.size();
    passed.push_back(toC(*argument, arguments[index].operand, isVariadic));
    if (!isVariadic)
      parameters.push_back(passed.back()->getType());
  }
  auto* type =
      llvm::FunctionType::get(callee.result->isUnit() ? layout.nothing : layout.of(callee.result),
                              parameters, callee.isVariadic);
  llvm::CallInst* result = CreateCall(type, unit.symbols.external(callee.name, type), passed);
  for (auto [index, value] : llvm::enumerate(passed))
    if (isNarrowerThanInt(value))
      result->addParamAttr(index, call.arguments[index]->type->isSigned ? llvm::Attribute::SExt
                                                                        : llvm::Attribute::ZExt);
  // Rewriting `pow(2, x)` as `exp2(x)` could change the last digit.
  if (callee.result->isFloat())
    result->addFnAttr(llvm::Attribute::NoBuiltin);
  return result;
}

} // namespace sheer::lower
