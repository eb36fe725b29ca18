#include "lift/translate/body.h"

#include "lift/semantics/rules.h"

namespace sheer::lift {

using Flow = Instruction::Flow;
using llvm::BasicBlock;

Body::Body(const Routine& routine, Globals& globals, bool computesAllFlags)
    : routine_(routine), function_(routine.function), globals_(globals),
      computesAllFlags_(computesAllFlags), lifted_(globals.function(routine)),
      cpu_(function_.binary, BasicBlock::Create(lifted_->getContext(), "start", lifted_), *this) {}

void Body::translate(llvm::function_ref<llvm::DebugLoc(unsigned)> locate) {
  Instruction nothing;
  Facts onEntry = Facts::onEntry();
  cpu_.begin(nothing, onEntry, Parts());
  makeFrame();
  receiveArguments();
  for (auto [index, step] : llvm::enumerate(function_.steps))
    if (step.facts && step.block != 0)
      blocks_[index] = BasicBlock::Create(cpu_.getContext(), function_.labelOf(index), lifted_);

  bool goesOn = true;
  for (auto [index, step] : llvm::enumerate(function_.steps)) {
    if (!step.facts)
      continue;
    if (step.block != 0) {
      if (goesOn)
        cpu_.CreateBr(blocks_[index]);
      cpu_.SetInsertPoint(blocks_[index]);
    }
    cpu_.SetCurrentDebugLocation(locate(index));
    cpu_.begin(function_.code[index], *step.facts,
               computesAllFlags_ ? ~Parts() : routine_.liveAfter(index));
    translateStep(index);
    goesOn = step.fallsThrough && function_.code[index].flow != Flow::Branch;
  }
  // These end with a call that does not return.
  for (BasicBlock& block : *lifted_)
    if (!block.getTerminator())
      llvm::IRBuilder<>(&block).CreateUnreachable();
}

/// The frame is laid out as it was: the locals, the return address, and a copy of the arguments.
/// On entry `rsp` is 8 above a multiple of 16.
void Body::makeFrame() {
  int64_t words = routine_.stackWords;
  // A callee's block of arguments may be longer than what this function has for it.
  for (const Call& call : llvm::make_second_range(routine_.calls))
    if (call.callee && call.callee->stackWords > mostUnknownWords)
      words = std::max(words, call.callee->stackWords);
  int64_t above = 8 + 8 * words;
  if (routine_.hasDynamicFrame) {
    outerTop_ = cpu_.CreateLoad(cpu_.getPtrTy(), globals_.dynamicStackTop(), "outer.top");
    Value* lowest =
        cpu_.CreateSub(cpu_.CreatePtrToInt(outerTop_, cpu_.getInt64Ty()), cpu_.getInt64(above));
    entryStack_ = cpu_.CreateIntToPtr(cpu_.CreateSub(cpu_.CreateAnd(lowest, -16), cpu_.getInt64(8)),
                                      cpu_.getPtrTy(), "stack");
  } else {
    int64_t below = llvm::alignTo(routine_.frameBytes + 8, 16) - 8;
    llvm::AllocaInst* frame =
        cpu_.CreateAlloca(llvm::ArrayType::get(cpu_.getInt8Ty(), below + above), nullptr, "frame");
    frame->setAlignment(llvm::Align(16));
    entryStack_ = cpu_.CreatePtrAdd(frame, cpu_.getInt64(below), "stack");
  }
  cpu_.set(whole(Rsp), cpu_.CreatePtrToInt(entryStack_, cpu_.getInt64Ty()));
}

/// An address far before an array can fall anywhere, so only where a jump may lead is it a label.
llvm::Constant* Body::global(uint64_t address) {
  std::optional<unsigned> index = function_.indexOf(address);
  bool isLabel =
      index > 0U && llvm::any_of(llvm::zip(function_.code, function_.steps), [&](const auto& each) {
        const auto& [instruction, step] = each;
        return !instruction.target() && llvm::is_contained(step.jumps, index);
      });
  return isLabel ? globals_.number(address) : globals_.at(address);
}

BasicBlock* Body::makeBlock(const llvm::Twine& name) {
  return BasicBlock::Create(cpu_.getContext(), name, lifted_, cpu_.GetInsertBlock()->getNextNode());
}

void Body::translateStep(unsigned index) {
  switch (function_.code[index].flow) {
  case Flow::Plain: return execute(cpu_);
  case Flow::Call: return translateCall(index);
  case Flow::Jump: return translateJump(index);
  case Flow::Branch: return translateBranch(index);
  case Flow::Return: return translateReturn();
  case Flow::Stop: cpu_.CreateIntrinsic(llvm::Intrinsic::trap, {});
  }
}

void Body::translateBranch(unsigned index) {
  const Step& step = function_.steps[index];
  BasicBlock* taken = step.calls ? makeBlock("tail") : blocks_[step.jumps.front()];
  BasicBlock* next = step.fallsThrough ? blocks_[index + 1] : makeBlock("end");
  cpu_.CreateCondBr(condition(cpu_, llvm::StringRef(cpu_.instruction().mnemonic).drop_front()),
                    taken, next);
  if (!step.calls)
    return;
  cpu_.SetInsertPoint(taken);
  translateCall(index);
}

/// A computed jump becomes a `switch` on what the table held.
void Body::translateJump(unsigned index) {
  const Step& step = function_.steps[index];
  if (step.jumps.empty())
    return translateCall(index);
  if (cpu_.instruction().target()) {
    cpu_.CreateBr(blocks_[step.jumps.front()]);
    return;
  }
  Value* target = cpu_.read(0, cpu_.getInt64Ty());
  const Operand& operand = cpu_.operand(0);
  std::optional<int64_t> table = operand.isRegister() && operand.base
                                     ? cpu_.facts()[operand.base->number].as(Fact::Kind::Beyond)
                                     : std::nullopt;
  if (table)
    target = cpu_.CreateSub(target, cpu_.CreatePtrToInt(global(*table), target->getType()));
  BasicBlock* elsewhere = makeBlock("elsewhere");
  llvm::SwitchInst* choice = cpu_.CreateSwitch(target, elsewhere);
  for (unsigned next : std::set(step.jumps.begin(), step.jumps.end()))
    choice->addCase(cpu_.getInt64(function_.code[next].address - table.value_or(0)), blocks_[next]);
  cpu_.SetInsertPoint(elsewhere);
  if (step.calls)
    translateCall(index);
  else
    cpu_.CreateIntrinsic(llvm::Intrinsic::trap, {});
}

} // namespace sheer::lift
