#include "lift/translate/signature.h"

namespace sheer::lift {
namespace {

using llvm::Type;
using Numbers = llvm::ArrayRef<uint8_t>;

constexpr auto integerArguments = std::to_array<uint8_t>({Rdi, Rsi, Rdx, Rcx, R8, R9});
constexpr auto floatArguments = std::to_array<uint8_t>({16, 17, 18, 19, 20, 21, 22, 23});
// C needs two of each, but LLVM uses more between its own functions.
constexpr auto integerResults = std::to_array<uint8_t>({Rax, Rdx, Rcx});
constexpr auto floatResults = std::to_array<uint8_t>({16, 17});

Parts allOf(Numbers numbers) {
  Parts parts;
  for (uint8_t number : numbers)
    parts |= partsOf(whole(number));
  return parts;
}

/// Where each argument of `prototype` goes. Nothing means the stack.
std::vector<std::pair<char, std::optional<Register>>> placesOf(llvm::StringRef prototype) {
  Numbers integers = integerArguments;
  Numbers floats = floatArguments;
  std::vector<std::pair<char, std::optional<Register>>> places;
  for (char letter : prototype.drop_front()) {
    if (letter == '%' || letter == '&')
      continue;
    Numbers& left = letter == 'f' || letter == 'd' ? floats : integers;
    auto bytes = static_cast<uint8_t>(letter == 'i' || letter == 'f' ? 4 : 8);
    places.emplace_back(
        letter, left.empty() ? std::nullopt : std::optional(Register{left.consume_front(), bytes}));
  }
  return places;
}

Type* typeOf(llvm::LLVMContext& context, char letter) {
  switch (letter) {
  case 'i': return Type::getInt32Ty(context);
  case 'p': return llvm::PointerType::getUnqual(context);
  case 'f': return Type::getFloatTy(context);
  case 'd': return Type::getDoubleTy(context);
  default: return Type::getInt64Ty(context);
  }
}

/// The narrowest type that holds what is `used` of a register.
Type* typeOf(llvm::LLVMContext& context, uint8_t number, const Parts& used) {
  auto fitsIn = [&](uint8_t bytes) {
    return (used & partsOf(whole(number)) & ~partsOf({number, bytes})).none();
  };
  if (number < Xmm0)
    return typeOf(context, fitsIn(4) ? 'i' : 'l');
  return fitsIn(8) ? typeOf(context, fitsIn(4) ? 'f' : 'd')
                   : llvm::FixedVectorType::get(Type::getDoubleTy(context), 2);
}

/// Up to the last one that is used, since each has its place by those before it.
void addSlots(llvm::LLVMContext& context, Numbers numbers, const Parts& used, bool needsAll,
              std::vector<Signature::Slot>& slots) {
  while (!needsAll && !numbers.empty() && (used & partsOf(whole(numbers.back()))).none())
    numbers = numbers.drop_back();
  for (uint8_t number : numbers)
    slots.push_back({typeOf(context, number, used), whole(number)});
}

std::vector<Type*> typesOf(llvm::ArrayRef<Signature::Slot> slots) {
  std::vector<Type*> types;
  for (const Signature::Slot& slot : slots)
    types.push_back(slot.type);
  return types;
}

} // namespace

Parts argumentRegisters() {
  static const Parts all = allOf(integerArguments) | allOf(floatArguments);
  return all;
}

Parts resultRegisters() {
  static const Parts all = allOf(integerResults) | allOf(floatResults);
  return all;
}

Parts scratchRegisters() {
  static const Parts all = ~allOf({Rbx, Rsp, Rbp, R12, R13, R14, R15});
  return all;
}

Parts wholeRegisters(const Parts& parts) {
  Parts all;
  for (unsigned number = 0; number < registerCount; ++number)
    if (Parts one = partsOf(whole(number)); (parts & one).any())
      all |= one;
  return all;
}

std::pair<Parts, int64_t> spaceOf(llvm::StringRef prototype) {
  Parts registers;
  int64_t words = 0;
  for (const std::optional<Register>& place : llvm::make_second_range(placesOf(prototype))) {
    registers |= place ? partsOf(*place) : Parts();
    words += place ? 0 : 1;
  }
  return {registers, words};
}

Signature::Signature(llvm::LLVMContext& context, llvm::StringRef prototype) : context(context) {
  if (char result = prototype.front(); result != 'v')
    results.push_back(
        {typeOf(context, result), whole(result == 'f' || result == 'd' ? Xmm0 : Rax)});
  for (const auto& [letter, place] : placesOf(prototype))
    parameters.push_back({typeOf(context, letter), place});
  if (size_t mark = prototype.find_first_of("%&"); mark != llvm::StringRef::npos)
    fixedCount = mark - 1;
}

Signature::Signature(llvm::LLVMContext& context, const Interface& interface) : context(context) {
  addSlots(context, integerArguments, interface.parameters, interface.stackWords > 0, parameters);
  addSlots(context, floatArguments, interface.parameters, false, parameters);
  if (interface.stackWords > mostUnknownWords)
    block = llvm::ArrayType::get(Type::getInt64Ty(context), interface.stackWords);
  else
    parameters.insert(parameters.end(), interface.stackWords, {Type::getInt64Ty(context)});
  if (interface.isVariadic)
    fixedCount = 0;
  addSlots(context, integerResults, interface.results, false, results);
  addSlots(context, floatResults, interface.results, false, results);
}

llvm::FunctionType* Signature::type() const {
  std::vector<Type*> types = typesOf(parameters);
  types.resize(fixedCount.value_or(types.size()));
  if (block && !fixedCount)
    types.push_back(llvm::PointerType::getUnqual(context));
  Type* result = results.empty()       ? Type::getVoidTy(context)
                 : results.size() == 1 ? results.front().type
                                       : llvm::StructType::get(context, typesOf(results));
  return llvm::FunctionType::get(result, types, fixedCount.has_value());
}

llvm::AttributeList Signature::attributes() const {
  if (!block)
    return {};
  return llvm::AttributeList().addParamAttribute(context, static_cast<unsigned>(parameters.size()),
                                                 llvm::Attribute::getWithByValType(context, block));
}

} // namespace sheer::lift
