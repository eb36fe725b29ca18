#include "frontend/check/type.h"

#include "frontend/check/declarations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace sheer {

bool Type::isResult() const {
  return record && record->module->isLibrary() && record->syntax->name.text() == "Result";
}

bool Type::isPlainEnum() const {
  if (!cachedIsPlainEnum)
    cachedIsPlainEnum = is(TypeKind::Enum) && parts().empty();
  return *cachedIsPlainEnum;
}

bool Type::isScalar() const {
  return (kind >= TypeKind::Bool && kind <= TypeKind::Vector) || isPlainEnum();
}

bool Type::ownsMemory() const {
  if (!cachedOwnsMemory)
    cachedOwnsMemory = is(TypeKind::Str) || is(TypeKind::Array) || is(TypeKind::Function) ||
                       isBoxed() ||
                       llvm::any_of(parts(), [](const Type* part) { return part->ownsMemory(); });
  return *cachedOwnsMemory;
}

bool Type::isCField() const {
  if (ownsMemory())
    return false;
  if (is(TypeKind::FixedArray))
    return number > 0 && element()->isCField();
  if (is(TypeKind::Struct))
    return !fields.empty() && llvm::all_of(parts(), std::mem_fn(&Type::isCField));
  return hasError || (isScalar() && !isVector());
}

bool Type::isRecursive() const {
  if (!cachedIsRecursive)
    cachedIsRecursive =
        find([&](const Type& inner) { return llvm::is_contained(inner.parts(), this); }) != nullptr;
  return *cachedIsRecursive;
}

TypeList Type::parts() const {
  if (isArray() || isVector())
    return arguments;
  TypeList result;
  if (!is(TypeKind::Str))
    for (const Field& field : fields)
      result.push_back(field.type);
  for (const Variant& variant : variants)
    llvm::append_range(result, variant.payload);
  return result;
}

namespace {

std::optional<unsigned> positionOf(llvm::StringRef name, const auto& members) {
  auto found = llvm::find_if(members, [&](const auto& member) { return member.name == name; });
  return found == members.end() ? std::nullopt : std::optional<unsigned>(found - members.begin());
}

} // namespace

std::optional<unsigned> Type::findField(llvm::StringRef wanted) const {
  return positionOf(wanted, fields);
}

std::optional<unsigned> Type::findVariant(llvm::StringRef wanted) const {
  return positionOf(wanted, variants);
}

const Type* Type::find(llvm::function_ref<bool(const Type&)> test) const {
  llvm::SmallSetVector<const Type*, 8> reached;
  reached.insert(this);
  for (size_t index = 0; index < reached.size(); ++index) {
    if (test(*reached[index]))
      return reached[index];
    reached.insert_range(reached[index]->parts());
  }
  return nullptr;
}

std::string sizedName(const Type& type) {
  if (!type.isNumber())
    return type.name;
  return (type.isFloat() ? "f" : type.isSigned ? "i" : "u") + std::to_string(type.number);
}

std::string commaSeparated(llvm::ArrayRef<const Type*> types) {
  return llvm::join(llvm::map_range(types, [](const Type* type) { return type->name; }), ", ");
}

namespace {

const RecordDecl* findReplacedRecord(const Type& type) {
  if (type.record && type.record->isReplaced)
    return type.record;
  for (const Type* argument : type.arguments)
    if (const RecordDecl* replaced = findReplacedRecord(*argument))
      return replaced;
  return nullptr;
}

/// What tells one type from another. Only a parameter's name does not follow from the rest.
auto identityOf(const Type& type) {
  return std::tuple(type.kind, type.number, type.isSigned, llvm::ArrayRef(type.arguments),
                    type.record, type.is(TypeKind::Parameter) ? llvm::StringRef(type.name) : "");
}

/// How a type that is made of others is written.
std::string spell(const Type& type) {
  std::string inside = commaSeparated(type.arguments);
  switch (type.kind) {
  case TypeKind::Pointer: return "*" + inside;
  case TypeKind::Vector: return sizedName(*type.lane()) + "x" + std::to_string(type.number);
  case TypeKind::Optional: return "?" + inside;
  case TypeKind::Array: return "[" + inside + "]";
  case TypeKind::FixedArray: return "[" + inside + "; " + std::to_string(type.number) + "]";
  case TypeKind::Map: return "[" + type.key()->name + ": " + type.value()->name + "]";
  case TypeKind::Tuple: return "(" + inside + (type.arguments.size() == 1 ? ",)" : ")");
  case TypeKind::Function: {
    std::vector<std::string> parameters;
    for (auto [parameter, isLent] : llvm::zip_equal(type.parameters(), type.lentParameters))
      parameters.push_back((isLent ? "&" : "") + parameter->name);
    return "fn(" + llvm::join(parameters, ", ") + ")" +
           (type.result()->isUnit() ? "" : " -> " + type.result()->name);
  }
  default:
    return type.record->module->qualify(type.record->syntax->name.text()) +
           (inside.empty() ? "" : "[" + inside + "]");
  }
}

} // namespace

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, const Type& type) {
  out << type.name;
  if (const RecordDecl* replaced = findReplacedRecord(type))
    out << " (old, from " << replaced->syntax->name.file->name() << ")";
  return out;
}

Types::Types(Journal& journal) : journal_(journal) {
  intern(*str).first->fields = {{"data", pointer(u8)}, {"length", i64}, {"buffer", pointer(u8)}};
}

std::pair<Type*, bool> Types::intern(Type identity) {
  llvm::hash_code hash = llvm::hash_value(identityOf(identity));
  llvm::TinyPtrVector<Type*>& alike = byHash_[hash];
  for (Type* known : alike)
    if (identityOf(*known) == identityOf(identity) &&
        known->lentParameters == identity.lentParameters)
      return {known, false};
  if (identity.name.empty())
    identity.name = spell(identity);

  Type& type = all_.emplace_back(std::move(identity));
  alike.push_back(&type);
  journal_.onUndo([this, hash, &type] { llvm::erase(byHash_[hash], &type); });
  type.serial = all_.size();
  type.isOpen = type.is(TypeKind::Parameter);
  type.hasError = type.is(TypeKind::Error);
  for (const Type* argument : type.arguments) {
    type.isOpen |= argument->isOpen;
    type.hasError |= argument->hasError;
    type.terms += argument->terms;
  }

  if (type.is(TypeKind::Array))
    type.fields = {{"data", pointer(type.element())}, {"length", i64}, {"capacity", i64}};
  if (type.is(TypeKind::Optional))
    type.variants = {{"none", {}}, {"some", type.arguments}};
  if (type.is(TypeKind::Tuple))
    for (auto [index, part] : llvm::enumerate(type.arguments))
      type.fields.push_back({std::to_string(index), part});
  return {&type, true};
}

const Type* Types::integer(unsigned bits, bool isSigned) {
  std::string name = bits == 64 && isSigned ? "int" : (isSigned ? "i" : "u") + std::to_string(bits);
  return intern({.kind = TypeKind::Integer, .number = bits, .isSigned = isSigned, .name = name})
      .first;
}

const Type* Types::floating(unsigned bits) {
  return intern({.kind = TypeKind::Float, .number = bits, .name = bits == 64 ? "float" : "f32"})
      .first;
}

const Type* Types::parameter(llvm::StringRef name, unsigned position) {
  return intern({.kind = TypeKind::Parameter, .number = position, .name = name.str()}).first;
}

const Type* Types::pointer(const Type* target) {
  return intern({.kind = TypeKind::Pointer, .arguments = {target}}).first;
}

const Type* Types::vector(const Type* lane, unsigned count) {
  return intern({.kind = TypeKind::Vector, .number = count, .arguments = {lane}}).first;
}

const Type* Types::array(const Type* element) {
  return intern({.kind = TypeKind::Array, .arguments = {element}}).first;
}

const Type* Types::fixedArray(const Type* element, uint64_t length) {
  return intern({.kind = TypeKind::FixedArray, .number = length, .arguments = {element}}).first;
}

const Type* Types::optional(const Type* value) {
  return intern({.kind = TypeKind::Optional, .arguments = {value}}).first;
}

const Type* Types::tuple(TypeList parts) {
  return intern({.kind = TypeKind::Tuple, .arguments = std::move(parts)}).first;
}

const Type* Types::function(TypeList parameters, std::vector<bool> lent, const Type* result) {
  parameters.push_back(result);
  return intern({.kind = TypeKind::Function,
                 .arguments = std::move(parameters),
                 .lentParameters = std::move(lent)})
      .first;
}

const Type* Types::namedVector(llvm::StringRef name) {
  auto [laneName, count] = name.split('x');
  if (laneName.empty() || !llvm::is_contained({"2", "4", "8", "16", "32", "64"}, count))
    return nullptr;
  const Type* lane = named(laneName);
  return lane && lane->canBeLane() ? vector(lane, std::stoi(count.str())) : nullptr;
}

const Type* Types::named(llvm::StringRef name) {
  if (name.contains('x'))
    return namedVector(name);
  for (const Type* type : {i64, f64, str, boolean, character})
    if (name == type->name)
      return type;
  llvm::StringRef width = name.drop_front();
  unsigned bits = width == "8"    ? 8
                  : width == "16" ? 16
                  : width == "32" ? 32
                  : width == "64" ? 64
                                  : 0;
  if (bits != 0 && (name.front() == 'i' || name.front() == 'u'))
    return integer(bits, name.front() == 'i');
  return bits >= 32 && name.front() == 'f' ? floating(bits) : nullptr;
}

} // namespace sheer
