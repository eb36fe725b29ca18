// Blocks, `if` and `return`.

#include "codegen/lower/function_lowering.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer::lower {

Value* FunctionLowering::lower(const typed::Block& block, Target target) {
  for (const Expr* statement : block.statements) {
    if (isVoid(statement->type) && !statement->as<typed::Access>())
      emit(*statement, nullptr);
    else
      operand(*statement);
    if (statement->type->isNever())
      break;
  }
  if (block.result)
    return emit(*block.result, target.destination);
  // A block with a type but no result, such as `panic(...)` as an `int`, does not reach its end.
  if (!target.expr.type->isUnit() && !isUnreachable())
    endPath();
  llvm::Type* type = scalarType(target.expr);
  return type ? llvm::PoisonValue::get(type) : nullptr;
}

/// `&&`, `||` and `!` in a condition need no value: they only choose where to go.
void FunctionLowering::branchOn(const Expr& condition, BasicBlock* ifTrue, BasicBlock* ifFalse) {
  if (const auto* unary = condition.as<typed::Unary>())
    return branchOn(*unary->operand, ifFalse, ifTrue);
  const auto* binary = condition.as<typed::Binary>();
  if (!binary || isComparison(binary->op)) {
    CreateCondBr(scalar(condition), ifTrue, ifFalse);
    return;
  }
  bool isAnd = binary->op == BinaryOp::And;
  BasicBlock* right = makeBlock(isAnd ? "and.right" : "or.right");
  branchOn(*binary->left, isAnd ? right : ifTrue, isAnd ? ifFalse : right);
  start(right);
  branchOn(*binary->right, ifTrue, ifFalse);
}

Value* FunctionLowering::lower(const typed::If& branch, Target target) {
  Junction end(*this, "if.end");
  // A chain of `else if` shares one end.
  for (const typed::If* link = &branch; link;) {
    BasicBlock* then = makeBlock("if.then");
    BasicBlock* otherwise = link->otherwise ? makeBlock("if.else") : end.block();
    branchOn(*link->condition, then, otherwise);
    start(then);
    end.arrive(emit(*link->then, target.destination));
    const Expr* rest = link->otherwise;
    if (!rest)
      break;
    start(otherwise);
    locate(rest->span);
    link = rest->as<typed::If>();
    if (!link)
      end.arrive(emit(*rest, target.destination));
  }
  return end.start(scalarType(target.expr), "chosen");
}

Value* FunctionLowering::lower(const typed::Return& leave, Target /*target*/) {
  // A `try` inside a returned value must not overwrite the parts of it that are still to be
  // dropped.
  const Type* type = leave.value->type;
  Value* destination =
      isBuildingResult_ && resultAddress_ ? temporary(type, "result") : resultAddress_;
  llvm::SaveAndRestore building(isBuildingResult_, true);
  Value* value = emit(*leave.value, destination);
  unwindTo(0);
  if (destination != resultAddress_)
    copyBytes(type, resultAddress_, destination);
  if (value)
    CreateRet(value);
  else
    CreateRetVoid();
  endPath();
  return nullptr;
}

} // namespace sheer::lower
