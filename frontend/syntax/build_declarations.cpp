// Builds the syntax tree of declarations and types.

#include "frontend/syntax/ast_builder.h"
#include "frontend/syntax/literals.h"

namespace sheer::syntax {

ast::Item AstBuilder::item(Grammar::ItemContext* rule) {
  Span where = span(rule);
  if (rule->exception)
    return {{where, ast::Statement{invalid(rule)}}};
  if (rule->statement())
    return {{where, ast::Statement{statement(rule->statement())}}};
  return {{where, declaration(rule->declaration())}, has(rule->declaration(), "pub")};
}

ast::Item::Kind AstBuilder::declaration(Grammar::DeclarationContext* rule) {
  // `type` and `test` are not keywords, so the grammar takes any name in their place.
  auto requireWord = [&](Terminal* word, llvm::StringRef wanted) {
    if (!is(word, wanted))
      diagnostics_.report(span(word), Message::Expected, "`" + wanted + "`",
                          "`" + span(word).text() + "`");
  };

  if (auto* import = as<Grammar::ImportDeclContext>(rule))
    return ast::Import{span(import->NAME(0)), optionalName(import->NAME(1))};
  if (auto* external = as<Grammar::ExternDeclContext>(rule))
    return signature(external->signature(), /*isMethod=*/false, /*isExtern=*/true);
  if (auto* declared = as<Grammar::FunctionDeclContext>(rule)) {
    ast::Function result = function(declared->function(), /*isMethod=*/false);
    result.isExported = has(rule, "export");
    return result;
  }
  if (auto* constant = as<Grammar::ConstDeclContext>(rule))
    return ast::Const{span(constant->NAME()), type(constant->type()), expr(constant->expr())};
  if (auto* global = as<Grammar::GlobalDeclContext>(rule))
    return ast::Statement{
        makeNode(span(rule), ast::Let{.isPublic = true,
                                      .isMutable = has(rule, "var"),
                                      .pattern = makePattern(span(global->NAME()), {}),
                                      .type = type(global->type()),
                                      .value = expr(global->expr())})};
  if (auto* alias = as<Grammar::AliasDeclContext>(rule)) {
    requireWord(alias->NAME(0), "type");
    return ast::Alias{span(alias->NAME(1)), type(alias->type())};
  }
  if (auto* structure = as<Grammar::StructDeclContext>(rule))
    return record(structure);
  if (auto* enumeration = as<Grammar::EnumDeclContext>(rule))
    return record(enumeration);
  if (auto* impl = as<Grammar::ImplDeclContext>(rule)) {
    ast::Impl result{generics(impl->generics()), type(impl->type()), {}};
    for (Grammar::FunctionContext* method : impl->function())
      result.methods.push_back(function(method, /*isMethod=*/true));
    return result;
  }
  auto* test = as<Grammar::TestDeclContext>(rule);
  requireWord(test->NAME(), "test");
  return ast::Test{stringValue(span(test->STRING()), diagnostics_), block(test->block())};
}

ast::Function AstBuilder::signature(Grammar::SignatureContext* rule, bool isMethod, bool isExtern) {
  ast::Function result{.span = span(rule->parent),
                       .name = span(rule->NAME()),
                       .generics = generics(rule->generics()),
                       .result = type(rule->type())};
  std::vector<Grammar::ParameterContext*> parameters = rule->parameter();
  for (Grammar::ParameterContext* parameter : parameters) {
    if (has(parameter, "...")) {
      result.isVariadic = true;
      if (!isExtern || parameter != parameters.back())
        diagnostics_.report(span(parameter), Message::MisplacedEllipsis);
      continue;
    }
    bool isSelf = has(parameter, "self");
    if (isSelf && (!isMethod || parameter != parameters.front()))
      diagnostics_.report(span(parameter), Message::MisplacedSelf);
    Span name = isSelf ? span(parameter->children.back()) : span(parameter->NAME());
    result.parameters.push_back({name, has(parameter, "&"), type(parameter->type())});
  }
  return result;
}

ast::Function AstBuilder::function(Grammar::FunctionContext* rule, bool isMethod) {
  ast::Function result = signature(rule->signature(), isMethod, /*isExtern=*/false);
  result.body = block(rule->block());
  return result;
}

ast::Record AstBuilder::record(Grammar::StructDeclContext* rule) {
  ast::Record result{.name = span(rule->NAME()), .generics = generics(rule->generics())};
  for (Grammar::FieldContext* field : rule->field())
    result.fields.push_back({span(field->NAME()), type(field->type()), expr(field->expr())});
  return result;
}

ast::Record AstBuilder::record(Grammar::EnumDeclContext* rule) {
  ast::Record result{.name = span(rule->NAME()), .generics = generics(rule->generics())};
  for (Grammar::VariantContext* variant : rule->variant())
    result.variants.push_back({span(variant->NAME()), each(variant->type(), &AstBuilder::type)});
  return result;
}

std::vector<ast::Name> AstBuilder::generics(Grammar::GenericsContext* rule) {
  std::vector<ast::Name> names;
  if (rule)
    for (Terminal* name : rule->NAME())
      names.push_back(span(name));
  return names;
}

const ast::Type* AstBuilder::type(Grammar::TypeContext* rule) {
  if (!rule)
    return nullptr;
  auto nested = nest(rule);
  Span where = span(rule);
  if (auto* function = as<Grammar::FunctionTypeContext>(rule))
    return makeType(where, functionType(function));

  std::vector<const ast::Type*> parts =
      each(rule->getRuleContexts<Grammar::TypeContext>(), &AstBuilder::type);
  if (auto* named = as<Grammar::NamedTypeContext>(rule))
    return makeType(where, ast::NamedType{optionalName(named->NAME(1) ? named->NAME(0) : nullptr),
                                          span(named->NAME().back()), parts});
  if (auto* collection = as<Grammar::CollectionTypeContext>(rule))
    return parts.size() == 2 ? makeType(where, ast::MapType{parts[0], parts[1]})
                             : makeType(where, ast::ArrayType{parts[0], expr(collection->expr())});
  if (as<Grammar::TupleTypeContext>(rule))
    return parts.size() == 1 && !has(rule, ",") ? parts[0] : makeType(where, ast::TupleType{parts});
  if (as<Grammar::PointerTypeContext>(rule))
    return makeType(where, ast::PointerType{parts[0]});
  const ast::Type* optional = makeType(where, ast::OptionalType{parts[0]});
  return has(rule, "??") ? makeType(where, ast::OptionalType{optional}) : optional;
}

ast::FunctionType AstBuilder::functionType(Grammar::FunctionTypeContext* rule) {
  ast::FunctionType result{};
  for (Grammar::TypeContext* part : rule->type()) {
    if (is(before(part), "->"))
      result.result = type(part);
    else
      result.parameters.push_back({is(before(part), "&"), type(part)});
  }
  return result;
}

} // namespace sheer::syntax
