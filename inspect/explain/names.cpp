#include "inspect/explain/names.h"

#include "inspect/explain/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/TypeFinder.h>

#include <charconv>

namespace sheer::inspect {
namespace {

/// LLVM's default aligns an `i64` to 4 bytes, which would give offsets that no run here shows.
constexpr llvm::StringLiteral usualLayout = "e-i64:64-i128:128-f80:128";

/// The listing has 0.1 in hexadecimal; this is the shortest decimal that means the same.
std::string decimal(auto number) {
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

/// `vector<int>::at(long)` becomes `vector::at`, which has some hope of fitting on a line.
std::string withoutBrackets(llvm::StringRef name) {
  std::string outside;
  int depth = 0;
  for (char letter : name) {
    if (letter == '<' || letter == '(')
      ++depth;
    else if (letter == '>' || letter == ')')
      --depth;
    else if (depth == 0)
      outside += letter;
  }
  // The likes of `operator<` upset the count.
  return depth == 0 ? llvm::StringRef(outside).ltrim(':').str() : name.str();
}

} // namespace

Names::Names(const llvm::Module& module)
    : slots_(&module, /*ShouldInitializeAllMetadata=*/false),
      layout_(module.getDataLayoutStr().empty() ? llvm::DataLayout(usualLayout)
                                                : module.getDataLayout()) {
  llvm::TypeFinder types;
  types.run(module, /*onlyNamed=*/false);
  for (const llvm::StructType* type : types)
    if (!type->isLiteral() && !type->hasName())
      typeNumbers_.try_emplace(type, typeNumbers_.size());
}

std::string Names::operator()(const llvm::Value* value) {
  const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  if (!constant)
    return shortened(spell(*value));
  if (!constants_.contains(constant)) {
    std::string text = shortened(spellConstant(*constant));
    constants_[constant] = text;
  }
  return constants_[constant];
}

std::string Names::operator()(const llvm::Type* type) {
  return shortened(spell(*type));
}

std::string Names::spell(const llvm::Value& value) {
  std::string text;
  llvm::raw_string_ostream out(text);
  value.printAsOperand(out, /*PrintType=*/false, slots_);
  return text;
}

std::string Names::spellConstant(const llvm::Constant& constant) {
  llvm::Type* type = constant.getType();
  if (llvm::isa<llvm::Function>(constant) && constant.getName().size() >= longestName)
    if (std::string inSource = llvm::demangle(constant.getName()); inSource != constant.getName())
      return "`" + shortened(withoutBrackets(inSource), longestName - 2) + "`";
  if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    if (type->isDoubleTy())
      return decimal(number->getValue().convertToDouble());
    if (type->isFloatTy())
      return decimal(number->getValue().convertToFloat());
  }
  if (llvm::isa<llvm::ConstantExpr>(constant) && type->isPointerTy()) {
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(type), 0);
    const llvm::Value* base =
        constant.stripAndAccumulateConstantOffsets(layout_, offset, /*AllowNonInbounds=*/true);
    if (llvm::isa<llvm::GlobalValue>(base) && offset.isStrictlyPositive())
      return llvm::formatv("({0} + {1})", shortened(spell(*base), longestName - 20),
                           counted(offset.getLimitedValue(), "byte"));
  }
  return spell(constant);
}

/// LLVM can print a type such as `%0` only by numbering the whole module afresh, each time.
std::string Names::spell(const llvm::Type& type) {
  if (auto known = typeNumbers_.find(&type); known != typeNumbers_.end())
    return "%" + std::to_string(known->second);
  if (type.isArrayTy())
    return llvm::formatv("[{0} x {1}]", type.getArrayNumElements(),
                         spell(*type.getArrayElementType()));
  const auto* record = llvm::dyn_cast<llvm::StructType>(&type);
  if (record && record->isLiteral() && record->getNumElements() > 0) {
    Lines fields;
    for (const llvm::Type* field : record->elements())
      fields.push_back(spell(*field));
    std::string braced = "{ " + llvm::join(fields, ", ") + " }";
    return record->isPacked() ? "<" + braced + ">" : braced;
  }
  std::string text;
  llvm::raw_string_ostream out(text);
  type.print(out, /*IsForDebug=*/false, /*NoDetails=*/true);
  return text;
}

} // namespace sheer::inspect
