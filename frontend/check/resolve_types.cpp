// From types as they are written to `Type`s, and from generic types to their instances.

#include "frontend/check/body_checker.h"
#include "frontend/source/limits.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace sheer {
namespace {

/// Whether `target` is inside `type` with no heap or enum between, as far as fields are known yet.
bool holdsInPlace(const Type* type, const Type* target, llvm::DenseSet<const Type*>& seen) {
  bool isInPlace =
      type->is(TypeKind::Struct) || type->is(TypeKind::Tuple) || type->is(TypeKind::FixedArray);
  // A type that was complete before `target` was made cannot hold it.
  bool isOlder = type->serial < target->serial && type->isComplete && type->record;
  return isInPlace && !isOlder && seen.insert(type).second &&
         llvm::any_of(type->parts(), [&](const Type* part) {
           return part == target || holdsInPlace(part, target, seen);
         });
}

} // namespace

bool unify(const Type* pattern, const Type* actual, TypeList& inferred) {
  if (actual->is(TypeKind::Parameter) || actual->isNever())
    return true;
  if (pattern->is(TypeKind::Parameter)) {
    const Type*& known = inferred[pattern->number];
    if (!known && !actual->isOpen)
      known = actual;
    return actual->isOpen || known == actual;
  }
  if (pattern->arguments.empty())
    return pattern == actual;
  if (pattern->kind != actual->kind || pattern->record != actual->record ||
      pattern->number != actual->number || pattern->arguments.size() != actual->arguments.size())
    return false;
  bool fits = true;
  for (auto [inPattern, inActual] : llvm::zip_equal(pattern->arguments, actual->arguments))
    fits &= unify(inPattern, inActual, inferred);
  return fits;
}

const Type* Checker::resolve(const ast::Type& syntax, const Environment& environment) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  return checkDepth(syntax.span) ? validated(resolveParts(syntax, environment), syntax.span)
                                 : types.error;
}

const Type* Checker::resolveParts(const ast::Type& syntax, const Environment& environment) {
  auto inner = [&](const ast::Type* part) {
    return part ? resolve(*part, environment) : types.unit;
  };
  if (const auto* named = syntax.as<ast::NamedType>())
    return resolveNamed(*named, syntax.span, environment);
  if (const auto* array = syntax.as<ast::ArrayType>())
    return resolveArray(*array, environment);
  if (const auto* map = syntax.as<ast::MapType>())
    return mapType(inner(map->key), inner(map->value), syntax.span);
  if (const auto* optional = syntax.as<ast::OptionalType>())
    return types.optional(inner(optional->value));
  if (const auto* pointer = syntax.as<ast::PointerType>())
    return types.pointer(inner(pointer->target));

  TypeList parts;
  if (const auto* tuple = syntax.as<ast::TupleType>()) {
    llvm::transform(tuple->parts, std::back_inserter(parts), inner);
    return types.tuple(parts);
  }
  const auto& function = std::get<ast::FunctionType>(syntax.kind);
  std::vector<bool> lent;
  for (auto [isLent, parameter] : function.parameters) {
    parts.push_back(inner(parameter));
    lent.push_back(isLent);
  }
  return types.function(parts, lent, inner(function.result));
}

const Type* Checker::resolveNamed(const ast::NamedType& named, Span span,
                                  const Environment& environment) {
  Span first = named.module.value_or(named.name);
  Entity entity = lookup(first.text(), environment);
  // A variable or a function may be called `str` without hiding the type from annotations.
  if ((as<typed::Variable>(entity) || as<FunctionDecl>(entity)) && types.named(first.text()))
    entity = types.named(first.text());
  if (entity == Entity()) {
    Diagnostic& unknown =
        reportUnknownName(first, environment, {"int", "float", "bool", "char", "str"});
    if (first.text().size() == 1) {
      unknown.help = llvm::formatv(
          "a type parameter is declared first, as in `impl[{0}] Stack[{0}]` or `fn f[{0}](x: {0})`",
          first.text());
      unknown.culprit = environment.module;
    }
    return types.error;
  }
  mention(first, entity);
  if (named.module)
    entity = as<Module>(entity) ? lookupMember(*as<Module>(entity), named.name) : Entity();

  TypeList arguments;
  for (const ast::Type* argument : named.arguments)
    arguments.push_back(resolve(*argument, environment));
  const auto* record = as<const RecordDecl>(entity);
  const Type* type = record ? nullptr : typeNamedBy(entity, span);
  size_t wanted = record ? record->syntax->generics.size() : 0;
  if (!record && !type)
    diagnostics.report(first.to(named.name), Message::NotAType, first.to(named.name).text());
  else if (arguments.size() == wanted || type == types.error)
    return record ? recordType(*record, arguments, span) : type;
  else
    diagnostics
        .report(span, Message::WrongCount, named.name.text(), counted(wanted, "type argument"),
                arguments.size())
        .help =
        named.name.text() == "Result" ? "write `Result[int]`: an error is always a `str`" : "";
  return types.error;
}

const Type* Checker::resolveArray(const ast::ArrayType& array, const Environment& environment) {
  const Type* element = resolve(*array.element, environment);
  if (!array.length)
    return types.array(element);
  std::optional<uint64_t> length = BodyChecker::checkLength(*this, environment, *array.length);
  return length ? types.fixedArray(element, *length) : types.error;
}

const Type* Checker::resolveAlias(AliasDecl& alias, Span use) {
  if (alias.type)
    return alias.type;
  // `type Kids = [Node]` may come back to itself through the fields of `Node`: that ends.
  if (alias.recordsWhenEntered == incompleteRecords_) {
    diagnostics.report(use, Message::DefinedByItself, alias.syntax->name.text());
    return types.error;
  }
  llvm::SaveAndRestore entered(alias.recordsWhenEntered, std::optional(incompleteRecords_));
  journal.set(alias.type, resolve(*alias.syntax->type, {alias.module}));
  return alias.type;
}

const Type* Checker::typeNamedBy(const Entity& entity, Span use) {
  if (auto* alias = as<AliasDecl>(entity))
    return resolveAlias(*alias, use);
  const auto* record = as<const RecordDecl>(entity);
  if (!record)
    return as<const Type>(entity);
  TypeList parameters;
  for (auto [position, name] : llvm::enumerate(record->syntax->generics))
    parameters.push_back(types.parameter(name.text(), position));
  return recordType(*record, parameters, record->syntax->name);
}

const Type* Checker::mapType(const Type* key, const Type* value, Span use) {
  auto [map, isNew] = types.intern({.kind = TypeKind::Map, .arguments = {key, value}});
  if (isNew) {
    // To the compiler a map is the library's `Table`, under another name.
    Entity table = coreModule("map").members.lookup("Table").entity;
    map->fields = recordType(*as<const RecordDecl>(table), map->arguments, use)->fields;
  }
  return map;
}

const Type* Checker::recordType(const RecordDecl& record, TypeList arguments, Span use) {
  TypeKind kind = record.syntax->variants.empty() ? TypeKind::Struct : TypeKind::Enum;
  auto [type, isNew] =
      types.intern({.kind = kind, .arguments = std::move(arguments), .record = &record});
  if (!isWithinTermLimit(*type, use))
    return types.error;
  if (isNew)
    completeRecord(*type);
  return type;
}

Environment Checker::environmentOf(const Type& type) {
  Environment environment{type.record->module, {}};
  for (auto [name, argument] : llvm::zip_equal(type.record->syntax->generics, type.arguments))
    environment.typeArguments[name.text()] = argument;
  return environment;
}

void Checker::completeRecord(Type& type) {
  llvm::SaveAndRestore incomplete(incompleteRecords_, incompleteRecords_ + 1);
  llvm::SaveAndRestore inProgress(type.isComplete, false);
  const ast::Record& syntax = *type.record->syntax;
  Environment environment = environmentOf(type);
  std::vector<Span> names;
  for (const auto& [name, fieldType, defaultValue] : syntax.fields) {
    names.push_back(name);
    type.fields.push_back({name.text().str(), resolve(*fieldType, environment), defaultValue});
  }
  for (const auto& [name, payload] : syntax.variants) {
    names.push_back(name);
    type.variants.push_back({name.text(), {}});
    for (const ast::Type* part : payload)
      type.variants.back().payload.push_back(resolve(*part, environment));
  }
  for (Span name : names)
    mentionPart(name, type);
  reportRepeats(names, diagnostics);
  reportRepeats(syntax.generics, diagnostics);

  if (llvm::DenseSet<const Type*> seen; holdsInPlace(&type, &type, seen)) {
    diagnostics.report(syntax.name, Message::InfiniteType, syntax.name.text());
    for (Type::Field& field : type.fields)
      field.type = types.error;
  }
}

const Type* Checker::findIncomplete(const Type* type) const {
  return incompleteRecords_ == 0 ? nullptr
                                 : type->find([](const Type& inner) { return !inner.isComplete; });
}

const Type* Checker::substitute(const Type* type, const TypeList& arguments, Span use) {
  if (!type->isOpen)
    return type;
  if (type->is(TypeKind::Parameter))
    return arguments[type->number] ? arguments[type->number] : type;
  TypeList parts;
  for (const Type* part : type->arguments)
    parts.push_back(substitute(part, arguments, use));
  if (type->record)
    return recordType(*type->record, parts, use);
  if (type->is(TypeKind::Map))
    return mapType(parts[0], parts[1], use);
  return types.intern({type->kind, type->number, false, parts, type->lentParameters}).first;
}

bool Checker::isWithinTermLimit(const Type& type, Span use) {
  if (type.terms > limits::typeTerms)
    reportLimit(use, "this type", counted(limits::typeTerms, "term"));
  return !isOverLimit_;
}

uint64_t Checker::sizeBound(const Type* type) {
  if (type->isVector())
    return type->laneCount() * sizeBound(type->lane());
  if (type->isScalar())
    return type->is(TypeKind::Pointer) ? 8 : llvm::divideCeil(type->number, 8);
  if (type->is(TypeKind::Array) || type->is(TypeKind::Str) || type->is(TypeKind::Function) ||
      type->isBoxed())
    return 24;
  if (type->cachedSizeBound)
    return *type->cachedSizeBound;
  uint64_t size = 0;
  for (unsigned variant = 0; variant < type->formCount(); ++variant) {
    uint64_t sum = 0;
    for (const Type* part : type->partsOf(variant))
      sum = llvm::SaturatingAdd(sum, std::max<uint64_t>(sizeBound(part), 1));
    size = std::max(size, sum);
  }
  if (type->is(TypeKind::FixedArray))
    size = llvm::SaturatingMultiply(size, type->number);
  return type->cachedSizeBound.emplace(size);
}

const Type* Checker::validated(const Type* type, Span use) {
  if (type->hasError || !isWithinTermLimit(*type, use))
    return types.error;
  if (type->isOpen || incompleteRecords_ > 0 || type->kind < TypeKind::Pointer)
    return type;
  if (type->isValid)
    return *type->isValid ? type : types.error;
  journal.set(type->isValid, true); // for a type that holds itself

  bool isValid = true;
  if (type->is(TypeKind::Map)) {
    if (const Type* bad = type->key()->find(
            [](const Type& inner) { return inner.isFloat() || inner.is(TypeKind::Function); })) {
      diagnostics.report(use, Message::BadKey, *type->key(), *bad);
      isValid = false;
    }
  }
  for (const TypeList& inside : {type->arguments, type->parts()})
    for (const Type* inner : inside)
      isValid = isValid && (inner->hasError || !validated(inner, use)->hasError);
  if (isValid && sizeBound(type) > limits::typeBytes) {
    diagnostics.report(use, Message::TypeTooLarge, *type, limits::typeBytes >> 30);
    isValid = false;
  }
  type->isValid = isValid;
  return isValid ? type : types.error;
}

} // namespace sheer
