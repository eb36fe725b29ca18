#include "codegen/lower/constant_data.h"

namespace sheer::lower {

using llvm::Constant;
using llvm::ConstantInt;
using llvm::ConstantStruct;

Constant* ConstantData::global(Constant* value, llvm::StringRef name) {
  Constant*& known = globals_[value];
  if (!known) {
    auto* made = new llvm::GlobalVariable(module_, value->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::PrivateLinkage, value, name);
    made->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    known = made;
  }
  return known;
}

Constant* ConstantData::cString(llvm::StringRef text, llvm::StringRef name) {
  return global(llvm::ConstantDataArray::getString(module_.getContext(), text), name);
}

Constant* ConstantData::addressOf(const typed::Expr& expr) {
  return global(valueOf(expr), expr.type->is(TypeKind::Str) ? "string" : "data");
}

Constant* ConstantData::valueOf(const typed::Expr& expr) {
  llvm::Type* type = layout_.of(expr.type);
  if (expr.as<typed::Blank>())
    return Constant::getNullValue(type);
  if (const llvm::APSInt* integer = expr.integer())
    return ConstantInt::get(type, *integer);
  if (const std::string* text = expr.text())
    return ConstantStruct::get(llvm::cast<llvm::StructType>(type), cString(*text),
                               ConstantInt::get(layout_.i64, text->size()),
                               Constant::getNullValue(layout_.ptr));
  if (const auto* number = expr.as<typed::Constant>())
    return llvm::ConstantFP::get(type, std::get<llvm::APFloat>(number->value));
  if (Constant* known = values_.lookup(&expr))
    return known;
  Constant* value = expr.type->isArray() || expr.type->isVector() ? arrayOf(expr) : recordOf(expr);
  return values_[&expr] = value;
}

Constant* ConstantData::recordOf(const typed::Expr& expr) {
  const auto& construct = *expr.as<typed::Construct>();
  if (expr.type->isPlainEnum())
    return ConstantInt::get(layout_.of(expr.type), construct.variant);
  auto* type = llvm::cast<llvm::StructType>(layout_.of(expr.type));
  if (expr.type->hasVariants())
    return ConstantStruct::get(type, ConstantInt::get(layout_.tagOf(expr.type), construct.variant),
                               Constant::getNullValue(type->getElementType(PayloadField)));
  std::vector<Constant*> fields;
  for (const typed::Expr* part : construct.parts)
    fields.push_back(valueOf(*part));
  return ConstantStruct::get(type, fields);
}

Constant* ConstantData::arrayOf(const typed::Expr& expr) {
  std::vector<Constant*> elements;
  if (const auto* repeat = expr.as<typed::Repeat>())
    elements.assign(repeat->count->integer()->getZExtValue(), valueOf(*repeat->value));
  else
    for (const typed::Expr* part : expr.as<typed::Construct>()->parts)
      elements.push_back(valueOf(*part));
  if (expr.type->isMask())
    return llvm::ConstantVector::get(elements);
  Constant* all = llvm::ConstantArray::get(
      llvm::ArrayType::get(layout_.of(expr.type->element()), elements.size()), elements);
  if (!expr.type->is(TypeKind::Array))
    return all;
  return ConstantStruct::get(
      llvm::cast<llvm::StructType>(layout_.of(expr.type)), global(all, "elements"),
      ConstantInt::get(layout_.i64, elements.size()), ConstantInt::get(layout_.i64, 0));
}

Constant* ConstantData::formatSpec(const ast::FormatSpec& spec) {
  if (spec == ast::FormatSpec())
    return Constant::getNullValue(layout_.ptr);
  std::vector<uint32_t> fields{spec.fill,
                               static_cast<uint8_t>(spec.align),
                               spec.showsPlus,
                               spec.padsWithZeros,
                               spec.width,
                               spec.precision.value_or(-1),
                               static_cast<uint8_t>(spec.style)};
  return global(llvm::ConstantDataArray::get(module_.getContext(), fields), "spec");
}

std::pair<Constant*, Constant*> ConstantData::siteTable(llvm::ArrayRef<Span> sites) {
  std::string fileNames;
  llvm::DenseMap<const SourceFile*, uint32_t> offsets;
  std::vector<uint32_t> table;
  for (Span site : sites) {
    auto [offset, isNew] = offsets.try_emplace(site.file, fileNames.size());
    if (isNew)
      fileNames += site.file->name().str() + '\0';
    auto [line, column] = site.position();
    llvm::append_values(table, offset->second, line, column);
  }
  return {global(llvm::ConstantDataArray::get(module_.getContext(), table), "sites"),
          cString(fileNames, "files")};
}

} // namespace sheer::lower
