// Builds structs and the variants of enums. A generic one is inferred just like a generic call.

#include "frontend/check/body_checker.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer {

using typed::Expr;

namespace {

/// The type parameters that are still to be inferred for `type`.
TypeList genericsOf(const Type& type) {
  return type.isOpen ? type.arguments : TypeList();
}

/// Whether `value` is written out in full, so that it does not matter when it is evaluated.
bool isData(const Expr* value) {
  if (value->wholeData())
    return true;
  if (const auto* repeat = value->as<typed::Repeat>())
    return repeat->count->integer() && isData(repeat->value);
  const auto* construct = value->as<typed::Construct>();
  return construct ? llvm::all_of(construct->parts, isData) : value->isStatic();
}

typed::Exprs needingEvaluation(typed::Exprs values) {
  std::erase_if(values, isData);
  return values;
}

} // namespace

/// The field that each argument gives a value to.
std::optional<std::vector<size_t>> BodyChecker::fieldsOfArguments(const Type& type, Span name,
                                                                  Arguments arguments) {
  std::vector<size_t> fields;
  std::vector<bool> isGiven(type.fields.size());
  for (const auto& [label, value] : arguments) {
    size_t next = fields.empty() ? 0 : fields.back() + 1;
    std::optional<size_t> field =
        label ? std::optional<size_t>(type.findField(label->text())) : next;
    if (label)
      checker_.mentionPart(*label, type);
    if (!field)
      unknownMember(&type, *label, "field");
    else if (*field >= type.fields.size())
      report(value->span, Message::WrongCount, name.text(), counted(type.fields.size(), "field"),
             arguments.size());
    else if (isGiven[*field])
      report(label.value_or(value->span), Message::FieldGivenTwice, type.fields[*field].name);
    else {
      isGiven[*field] = true;
      fields.push_back(*field);
      continue;
    }
    return std::nullopt;
  }
  for (auto [index, field] : llvm::enumerate(type.fields)) {
    if (!isGiven[index] && !field.defaultValue) {
      report(name, Message::MissingField, field.name, name.text());
      return std::nullopt;
    }
  }
  return fields;
}

Expr* BodyChecker::constructStruct(const Type* type, Span name, Arguments arguments, Site site) {
  std::optional<std::vector<size_t>> fields = fieldsOfArguments(*type, name, arguments);
  if (!fields)
    return invalid(site.span);
  TypeList parameters;
  std::vector<const ast::Node*> nodes;
  for (auto [field, argument] : llvm::zip_equal(*fields, arguments)) {
    parameters.push_back(type->fields[field].type);
    nodes.push_back(argument.value);
  }
  TypeList generics = genericsOf(*type);
  Callee callee{name, parameters, std::vector<bool>(nodes.size()),
                type, generics,   TypeList(generics.size())};
  std::optional<typed::Exprs> values = checkArguments(callee, nodes, site);
  if (!values)
    return invalid(site.span);
  type = checker_.substitute(type, callee.inferred, name);
  if (type->hasError)
    return invalid(site.span);

  typed::Construct construct{0, typed::Exprs(type->fields.size())};
  for (auto [field, value] : llvm::zip_equal(*fields, *values))
    construct.parts[field] = value;
  typed::Exprs inOrder = *values;
  for (auto [field, part] : llvm::zip_equal(type->fields, construct.parts))
    if (!part)
      part = inOrder.emplace_back(checkDefault(*type, field));

  // Arguments are evaluated as they are written, and then defaults, whatever the order of the
  // fields.
  bool isReordered = needingEvaluation(inOrder) != needingEvaluation(construct.parts);
  typed::Exprs statements;
  if (isReordered)
    for (auto [field, value] : llvm::zip_equal(*fields, *values))
      construct.parts[field] = makeAccess(hold(value, statements), value->span);
  Expr* result = make(site.span, type, std::move(construct));
  return isReordered ? makeBlock(site.span, std::move(statements), result) : result;
}

/// Without a `type`, this is `.Variant`, which takes it from the hint.
Expr* BodyChecker::constructVariant(const Type* type, Span name, std::optional<Arguments> arguments,
                                    Site site) {
  if (!type) {
    const Type* hint = withoutOptionals(site.hint);
    if (!hint || !hint->is(TypeKind::Enum)) {
      Diagnostic& lone = report(name, Message::VariantNeedsType, name.text());
      if (name.text() == "Ok" || name.text() == "Err")
        lone.help = "to give it back, write `return` before it; or " + lone.help;
      else if (llvm::isLower(name.text().front()))
        lone.help = "a field or a method needs a value before its dot";
      return invalid(name);
    }
    type = hint->isOpen ? checker_.typeNamedBy(hint->record, name) : hint;
  }
  checker_.mentionPart(name, *type);
  std::optional<unsigned> variant = type->findVariant(name.text());
  if (!variant)
    return unknownMember(type, name, "variant");

  const TypeList& payload = type->variants[*variant].payload;
  TypeList generics = genericsOf(*type);
  Callee callee{name, payload,  std::vector<bool>(payload.size()),
                type, generics, TypeList(generics.size())};
  auto nodes = positional(arguments.value_or(Arguments()), name, payload.size(), payload.size());
  std::optional<typed::Exprs> parts = nodes ? checkArguments(callee, *nodes, site) : std::nullopt;
  if (!parts)
    return invalid(site.span);
  return make(site.span, checker_.substitute(type, callee.inferred, name),
              typed::Construct{*variant, *parts});
}

} // namespace sheer
