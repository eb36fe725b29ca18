#include "lift/semantics/cpu.h"

#include "lift/machine/addresses.h"

namespace sheer::lift {
namespace {

constexpr auto flagNames = std::to_array({"cf", "zf", "sf", "of", "pf", "less"});

/// Where glibc keeps the value that the stack protector checks. Any value will do.
constexpr int64_t canaryOffset = 40;
constexpr uint64_t canary = 0x5AFE'5AFE'5AFE'5A00;

uint8_t bytesOf(const llvm::Type* type) {
  return type->getPrimitiveSizeInBits() / 8;
}

} // namespace

Parts partsOf(Register part) {
  using Starts = std::array<uint8_t, 5>;
  Starts starts = part.isVector() ? Starts{0, 4, 8, 12, 16} : Starts{0, 1, 2, 4, 8};
  uint8_t end = part.offset + part.bytes;
  Parts parts;
  for (size_t index = 0; index < 4; ++index)
    parts[4 * part.number + index] = part.offset < starts[index + 1] && starts[index] < end;
  return parts;
}

Parts partsOf(Flag flag) {
  return Parts().set(4 * registerCount + int{flag});
}

void Cpu::begin(const Instruction& instruction, const Facts& facts, const Parts& wanted) {
  instruction_ = &instruction;
  facts_ = &facts;
  wanted_ = wanted;
  effects = {};
}

const Operand& Cpu::operand(unsigned position) const {
  if (position >= count())
    refuse("this form of it is not supported");
  return instruction_->operands[position];
}

llvm::IntegerType* Cpu::type() {
  return getIntNTy(operand(0).bits == 0 ? 64 : operand(0).bits);
}

/// It starts as zero, since LLVM could take an undefined value for anything.
Value* Cpu::slot(unsigned number, llvm::Type* type, const llvm::Twine& name) {
  if (!slots_[number]) {
    IRBuilder start(entry_, entry_->begin());
    slots_[number] = start.CreateAlloca(type, nullptr, name);
    if (type->isArrayTy())
      start.CreateMemSet(slots_[number], getInt8(0), 16, {});
    else
      start.CreateStore(llvm::Constant::getNullValue(type), slots_[number]);
  }
  return slots_[number];
}

Value* Cpu::placeOf(Register part) {
  Value* start = slots_[part.number];
  if (!start)
    start = slot(part.number,
                 part.isVector() ? llvm::ArrayType::get(getDoubleTy(), 2)
                                 : static_cast<llvm::Type*>(getInt64Ty()),
                 nameOf(part.number));
  return part.offset == 0 ? start : CreatePtrAdd(start, getInt64(part.offset));
}

Value* Cpu::get(Register part, llvm::Type* type) {
  type = type ? type : getIntNTy(8 * part.bytes);
  part.bytes = bytesOf(type);
  effects.read |= partsOf(part) & ~effects.written;
  if (part.isVector())
    return load(type, placeOf(part));
  Value* all = CreateLoad(getInt64Ty(), placeOf(whole(part.number)));
  return CreateBitCast(
      CreateTrunc(part.offset == 0 ? all : CreateLShr(all, 8), getIntNTy(8 * part.bytes)), type);
}

void Cpu::set(Register part, Value* value) {
  if (!part.isVector() && bytesOf(value->getType()) == 4)
    value = CreateZExt(CreateBitCast(value, getInt32Ty()), getInt64Ty());
  part.bytes = bytesOf(value->getType());
  effects.written |= partsOf(part);
  if (part.isVector() || part.offset > 0)
    store(value, placeOf(part));
  else
    CreateStore(value, placeOf(part));
}

void Cpu::clear(Register vector, unsigned offset) {
  Register rest{vector.number, static_cast<uint8_t>(16 - offset), static_cast<uint8_t>(offset)};
  effects.written |= partsOf(rest);
  CreateMemSet(placeOf(rest), getInt8(0), rest.bytes, {});
}

Value* Cpu::get(Flag flag) {
  effects.read |= partsOf(flag) & ~effects.written;
  return CreateLoad(getInt1Ty(), slot(registerCount + int{flag}, getInt1Ty(), flagNames[flag]));
}

void Cpu::set(Flag flag, llvm::function_ref<Value*()> compute) {
  // One that may stay as it was does not count as written.
  if (!keepsFlags_)
    effects.written |= partsOf(flag);
  if ((wanted_ & partsOf(flag)).none())
    return;
  Value* value = compute();
  if (keepsFlags_)
    value = CreateSelect(keepsFlags_(), get(flag), value);
  CreateStore(value, slot(registerCount + int{flag}, getInt1Ty(), flagNames[flag]));
}

void Cpu::keepFlagsIf(llvm::function_ref<Value*()> condition, llvm::function_ref<void()> action) {
  keepsFlags_ = condition;
  action();
  keepsFlags_ = nullptr;
}

Value* Cpu::number(const Operand& operand) {
  return isAddress(binary_, *instruction_, operand)
             ? CreatePtrToInt(memory_.global(operand.value), getInt64Ty())
             : getInt64(operand.value);
}

/// Null unless `memory` is a fixed place among the constants.
Value* Cpu::constantAt(const Operand& memory, llvm::Type* type) {
  const Section* section = memory.isRelative ? binary_.sectionAt(memory.value) : nullptr;
  llvm::StringRef bytes = binary_.bytesAt(memory.value);
  auto pointer = binary_.pointers.lower_bound(memory.value);
  if (!section || section->kind != Section::Kind::Constants || bytes.size() < bytesOf(type) ||
      (pointer != binary_.pointers.end() && pointer->first - memory.value < bytesOf(type)))
    return nullptr;
  llvm::APInt bits(8 * bytesOf(type), 0);
  llvm::LoadIntFromMemory(bits, bytes.bytes_begin(), bytesOf(type));
  return CreateBitCast(getInt(bits), type);
}

Value* Cpu::sum(const Operand& memory) {
  bool isInFrame = memory.base && (memory.base->number == Rsp || memory.base->number == Rbp) &&
                   facts()[memory.base->number].kind == Fact::Kind::Stack;
  Value* total = nullptr;
  auto add = [&](Value* term) { total = total ? CreateAdd(total, term) : term; };
  if (isInFrame)
    add(CreatePtrToInt(memory_.stack(facts()[memory.base->number].value + memory.value),
                       getInt64Ty()));
  else if (memory.base)
    add(get(*memory.base));
  if (memory.index)
    add(memory.scale == 1 ? get(*memory.index)
                          : CreateMul(get(*memory.index), getInt64(memory.scale)));
  if (!total || (!isInFrame && memory.value != 0))
    add(number(memory));
  return total;
}

Value* Cpu::address(unsigned position) {
  return sum(operand(position));
}

Value* Cpu::pointer(const Operand& memory) {
  if (memory.isThreadLocal)
    refuse("thread-local variables are not supported");
  Value* total = sum(memory);
  auto* converted = llvm::dyn_cast<llvm::PtrToIntOperator>(total);
  if (!converted)
    return CreateIntToPtr(total, getPtrTy());
  Value* plain = converted->getPointerOperand();
  if (auto* needless = llvm::dyn_cast<llvm::Instruction>(total))
    needless->eraseFromParent();
  return plain;
}

Value* Cpu::onStack(int64_t offset) {
  return pointer({.kind = Operand::Kind::Memory, .base = whole(Rsp), .value = offset});
}

Value* Cpu::read(unsigned position, llvm::Type* type) {
  const Operand& source = operand(position);
  type = type ? type : source.bits == 0 ? this->type() : getIntNTy(source.bits);
  if (source.isNumber())
    return CreateSExtOrTrunc(number(source), type);
  if (source.isRegister() && source.base)
    return get(*source.base, type);
  if (source.isThreadLocal && source.value == canaryOffset && !source.base && type == getInt64Ty())
    return getInt64(canary);
  if (source.isRelative && type == getInt64Ty() && binary_.linkedThrough(source.value))
    return CreatePtrToInt(memory_.global(binary_.pointers.at(source.value)), type);
  Value* known = constantAt(source, type);
  return known ? known : load(type, pointer(source));
}

void Cpu::write(unsigned position, Value* value) {
  writePart(position, value, 0);
}

Value* Cpu::readPart(unsigned position, llvm::Type* type, unsigned offset) {
  const Operand& source = operand(position);
  return source.isRegister() && source.base
             ? get({source.base->number, 0, static_cast<uint8_t>(offset)}, type)
             : read(position, type);
}

void Cpu::writePart(unsigned position, Value* value, unsigned offset) {
  const Operand& target = operand(position);
  if (target.isRegister() && target.base)
    set({target.base->number, 0, static_cast<uint8_t>(target.base->offset + offset)}, value);
  else
    store(value, pointer(target));
}

/// SROA can cut a `memcpy` into the scalars that are really used, but not a load of a vector.
void Cpu::copyVector() {
  auto place = [&](const Operand& side, Parts& touched) {
    if (!side.isRegister() || !side.base)
      return pointer(side);
    touched |= partsOf(*side.base);
    return placeOf(*side.base);
  };
  Value* source = place(operand(1), effects.read);
  CreateMemCpy(place(operand(0), effects.written), {}, source, {}, 16);
  markAsLanewise();
}

void Cpu::markAsLanewise() {
  std::optional<Register> to = operand(0).isRegister() ? operand(0).base : std::nullopt;
  std::optional<Register> from = operand(1).isRegister() ? operand(1).base : std::nullopt;
  if (to && (from ? from->offset == to->offset : to->isVector()))
    effects.copied = {*to, from.value_or(*to)};
}

} // namespace sheer::lift
