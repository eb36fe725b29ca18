#include "codegen/lower/emitter.h"

#include "codegen/lower/lanes.h"

#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace sheer::lower {
namespace {

std::vector<llvm::Type*> typesOf(Values values) {
  std::vector<llvm::Type*> types;
  for (const Value* value : values)
    types.push_back(value->getType());
  return types;
}

} // namespace

void NamingInserter::InsertHelper(llvm::Instruction* instruction, const llvm::Twine& name,
                                  BasicBlock::iterator position) const {
  IRBuilderDefaultInserter::InsertHelper(instruction, "", position);
  setName(instruction, name.isTriviallyEmpty() ? instruction->getOpcodeName() : name);
  alignAsLane(*instruction);
}

void markAsSite(llvm::Argument& argument) {
  setName(&argument, "site");
  argument.addAttr(llvm::Attribute::get(argument.getContext(), siteAttribute));
}

Emitter::Emitter(Unit& unit, llvm::Function* function)
    : IRBuilder(function->getContext()), unit(unit), layout(unit.layout),
      variables(unit.options.variables == Options::Variables::Ssa ? makeSsaStore(*this)
                                                                  : makeAllocaStore(*this)),
      function_(function) {
  start(makeBlock("entry"));
}

Value* Emitter::argument(unsigned index, llvm::StringRef name) {
  llvm::Argument* argument = function_->getArg(index);
  if (name == "site")
    markAsSite(*argument);
  else
    setName(argument, name);
  return argument;
}

void Emitter::finish() {
  if (!GetInsertBlock()->getTerminator())
    CreateUnreachable();
  llvm::EliminateUnreachableBlocks(*function_, nullptr, /*KeepOneInputPHIs=*/true);
  removeTrivialPhis(*function_);
  BasicBlock& entry = function_->getEntryBlock();
  for (llvm::Instruction& slot : llvm::make_early_inc_range(llvm::drop_begin(entry)))
    if (llvm::isa<llvm::AllocaInst>(slot))
      slot.moveBefore(entry.begin());
  numberNames(*function_);
}

BasicBlock* Emitter::makeBlock(const llvm::Twine& name) {
  BasicBlock* block = BasicBlock::Create(Context);
  setName(block, name);
  return block;
}

void Emitter::startLoop(BasicBlock* head) {
  if (BasicBlock* current = GetInsertBlock(); current && !current->getTerminator())
    CreateUnreachable();
  head->insertInto(function_);
  SetInsertPoint(head);
}

void Emitter::start(BasicBlock* block) {
  startLoop(block);
  variables->seal(block);
}

void Emitter::endPath() {
  start(makeBlock("unreachable"));
}

bool Emitter::isUnreachable() const {
  return !GetInsertBlock()->isEntryBlock() && llvm::pred_empty(GetInsertBlock());
}

void Emitter::jump(BasicBlock* target) {
  if (!isUnreachable())
    CreateBr(target);
}

void Emitter::proceedIf(Value* condition, BasicBlock* otherwise, const llvm::Twine& name) {
  BasicBlock* next = makeBlock(name);
  CreateCondBr(condition, next, otherwise);
  start(next);
}

void Emitter::when(Value* condition, const llvm::Twine& name, llvm::function_ref<void()> body) {
  BasicBlock* end = makeBlock(name + ".end");
  proceedIf(condition, end, name);
  body();
  jump(end);
  start(end);
}

void Emitter::aside(BasicBlock* block, llvm::function_ref<void()> body) {
  if (llvm::pred_empty(block)) {
    delete block;
    return;
  }
  BasicBlock* current = GetInsertBlock();
  ClearInsertionPoint();
  start(block);
  body();
  CreateUnreachable();
  current->moveAfter(GetInsertBlock());
  SetInsertPoint(current);
}

void Emitter::forEachIndex(Value* count, llvm::function_ref<void(Value*)> body) {
  BasicBlock* test = makeBlock("each.test");
  BasicBlock* end = makeBlock("each.end");
  VariableStore::Id counter = variables->declare(layout.i64, "index", /*isMutable=*/true);
  variables->write(counter, getInt64(0));
  CreateBr(test);
  startLoop(test);
  Value* index = variables->read(counter);
  proceedIf(CreateICmpSLT(index, count, "more"), end, "each.body");
  body(index);
  variables->write(counter, CreateNSWAdd(index, getInt64(1), "index.next"));
  jump(test);
  variables->seal(test);
  start(end);
}

llvm::CallInst* Emitter::callRuntime(llvm::StringRef name, llvm::Type* result, Values arguments,
                                     const llvm::Twine& resultName) {
  auto* type = llvm::FunctionType::get(result ? result : layout.nothing, typesOf(arguments), false);
  return CreateCall(type, unit.symbols.external(name, type), arguments, resultName);
}

void Emitter::callNoReturn(llvm::StringRef name, Values arguments, std::optional<Values> variadic) {
  auto* type = llvm::FunctionType::get(layout.nothing, typesOf(arguments), variadic.has_value());
  llvm::Function* callee = unit.symbols.external(name, type);
  callee->setDoesNotReturn();
  callee->addFnAttr(llvm::Attribute::Cold);
  if (arguments.front()->getType() == layout.i32)
    markAsSite(*callee->getArg(0));
  CreateCall(type, callee,
             llvm::to_vector(llvm::concat<Value* const>(arguments, variadic.value_or(Values()))));
  endPath();
}

llvm::Function* Emitter::defineHelper(const Helper& helper, llvm::ArrayRef<llvm::Type*> parameters,
                                      HelperBody body) {
  llvm::Function*& known = unit.helpers[{helper.name, helper.subject}];
  if (known)
    return known;
  // It is known from here on, so the helper of a recursive type can call itself.
  known = unit.symbols.internal(
      helper.name,
      llvm::FunctionType::get(helper.result ? helper.result : layout.nothing, parameters, false));
  known->addFnAttr(helperAttribute);
  if (helper.isAlwaysInlined)
    known->addFnAttr(llvm::Attribute::AlwaysInline);
  Emitter inner(unit, known);
  llvm::SmallVector<Value*> arguments;
  for (auto [index, name] : llvm::enumerate(helper.parameters))
    arguments.push_back(inner.argument(index, name));
  Value* result = body(inner, arguments);
  if (helper.result)
    inner.CreateRet(result);
  else
    inner.CreateRetVoid();
  inner.finish();
  return known;
}

Value* Emitter::callHelper(const Helper& helper, Values arguments, HelperBody body,
                           const llvm::Twine& resultName) {
  return CreateCall(defineHelper(helper, typesOf(arguments), body), arguments, resultName);
}

void Junction::arrive(Value* value) {
  if (value && !emitter_.isUnreachable())
    incoming_.emplace_back(value, emitter_.GetInsertBlock());
  emitter_.jump(block_);
}

Value* Junction::start(llvm::Type* type, const llvm::Twine& name) {
  emitter_.start(block_);
  if (!type)
    return nullptr;
  if (incoming_.empty())
    return llvm::PoisonValue::get(type);
  llvm::PHINode* phi = emitter_.CreatePHI(type, incoming_.size(), name);
  for (auto [value, block] : incoming_)
    phi->addIncoming(value, block);
  return phi;
}

} // namespace sheer::lower
