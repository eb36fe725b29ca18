// Where registers become arguments and results, and back.

#include "lift/translate/body.h"

namespace sheer::lift {

void Body::put(const Signature::Slot& slot, Value* value) {
  cpu_.set(slot.place.value_or(Register()),
           value->getType()->isPointerTy() ? cpu_.CreatePtrToInt(value, cpu_.getInt64Ty()) : value);
}

Value* Body::take(const Signature::Slot& slot) {
  Register place = slot.place.value_or(Register());
  return slot.type->isPointerTy() ? cpu_.CreateIntToPtr(cpu_.get(whole(place.number)), slot.type)
                                  : cpu_.get(place, slot.type);
}

void Body::receiveArguments() {
  Signature signature = globals_.signatureOf(routine_);
  int64_t offset = 0;
  for (auto [slot, argument] : llvm::zip(signature.parameters, lifted_->args())) {
    argument.setName("arg" + llvm::Twine(argument.getArgNo()));
    if (slot.place)
      put(slot, &argument);
    else
      cpu_.store(&argument, stack(offset += 8));
  }
  if (signature.block)
    cpu_.CreateMemCpy(stack(8), {}, lifted_->getArg(signature.parameters.size()), {},
                      8 * signature.block->getNumElements());
  // A variadic function is told in `al` how many SSE registers to keep. All will do.
  if (!routine_.liveBefore.empty() && (routine_.liveBefore[0] & partsOf({Rax, 1})).any())
    cpu_.set(whole(Rax), cpu_.getInt64(8));
}

Signature Body::signatureOf(const Call& call, const Parts& liveAfter) const {
  llvm::LLVMContext& context = cpu_.getContext();
  if (call.callee)
    return {context, *call.callee};
  if (!call.prototype.empty())
    return {context, call.prototype};
  // It gets all that it may want.
  return {context, Interface{.parameters = call.registers,
                             .results = liveAfter & resultRegisters(),
                             .stackWords = std::min(call.stackWords, mostUnknownWords),
                             .isVariadic = true}};
}

std::vector<Value*> Body::argumentsOf(const Call& call, const Signature& signature) {
  // A jump has pushed no return address, so this function's own is still there.
  int64_t start = call.isTail ? 8 : 0;
  int64_t words = 0;
  std::vector<Value*> arguments;
  for (const Signature::Slot& slot : signature.parameters) {
    bool isPassed =
        slot.place ? (partsOf(*slot.place) & call.registers).any() : words++ < call.stackWords;
    arguments.push_back(!isPassed    ? llvm::Constant::getNullValue(slot.type)
                        : slot.place ? take(slot)
                                     : cpu_.load(slot.type, cpu_.onStack(start + 8 * (words - 1))));
  }
  if (signature.block)
    arguments.push_back(cpu_.onStack(start));
  return arguments;
}

void Body::translateCall(unsigned index) {
  const Call& call = routine_.calls.at(index);
  const Symbol* named = function_.steps[index].callee;
  const auto* routine = named ? static_cast<const Routine*>(call.callee) : nullptr;
  Signature signature =
      routine ? globals_.signatureOf(*routine)
              : signatureOf(call, call.isTail ? routine_.results : routine_.liveAfter(index));
  Value* callee = routine ? globals_.function(*routine)
                  : named ? globals_.import(*named, /*isCalled=*/true)
                          : cpu_.CreateIntToPtr(cpu_.read(0, cpu_.getInt64Ty()), cpu_.getPtrTy());
  std::vector<Value*> arguments = argumentsOf(call, signature);
  if (outerTop_)
    cpu_.CreateStore(cpu_.onStack(0), globals_.dynamicStackTop());
  llvm::CallInst* result = cpu_.CreateCall(signature.type(), callee, arguments);
  result->setAttributes(signature.attributes());
  result->setTailCall(call.isTail && !signature.block);
  for (auto [position, slot] : llvm::enumerate(signature.results))
    if (!call.callee || (call.callee->changed & partsOf(slot.place.value_or(Register()))).any())
      put(slot, signature.results.size() == 1 ? result : cpu_.CreateExtractValue(result, position));
  if (call.isTail)
    translateReturn();
}

void Body::translateReturn() {
  std::vector<Value*> results;
  for (const Signature::Slot& slot : globals_.signatureOf(routine_).results)
    results.push_back(take(slot));
  if (outerTop_)
    cpu_.CreateStore(outerTop_, globals_.dynamicStackTop());
  if (results.size() > 1)
    cpu_.CreateAggregateRet(results.data(), results.size());
  else
    results.empty() ? cpu_.CreateRetVoid() : cpu_.CreateRet(results.front());
}

} // namespace sheer::lift
