// The declarations of a file, as a tree.

#include "editor/repair.h"
#include "editor/workspace.h"

namespace sheer::editor {
namespace {

using Kind = lsp::SymbolKind;
using Symbols = std::vector<lsp::DocumentSymbol>;

class Outliner {
public:
  explicit Outliner(const SourceFile& file) : file_(file) {}

  void add(const ast::Item& item, Symbols& all) const {
    if (const auto* function = item.as<ast::Function>())
      add(function->name, Kind::Function, item.span, all);
    else if (const auto* constant = item.as<ast::Const>())
      add(constant->name, Kind::Constant, item.span, all);
    else if (const auto* alias = item.as<ast::Alias>())
      add(alias->name, Kind::TypeParameter, item.span, all);
    else if (const auto* record = item.as<ast::Record>())
      addParts(*record, add(record->name, record->variants.empty() ? Kind::Struct : Kind::Enum,
                            item.span, all));
    else if (const auto* impl = item.as<ast::Impl>())
      addMethods(*impl, add(impl->type->span, Kind::Namespace, item.span, all));
    else if (const auto* test = item.as<ast::Test>())
      add({item.span.file, item.span.begin, test->body->span.begin}, Kind::Function, item.span,
          all);
    else if (const auto* statement = item.as<ast::Statement>())
      addVariables(*statement->node, all);
  }

private:
  /// Gives the list of its children.
  Symbols& add(Span name, Kind kind, Span whole, Symbols& all) const {
    return all
        .emplace_back(name.text().trim(), kind, rangeOf(file_, whole.begin, whole.end),
                      rangeOf(file_, name.begin, name.end))
        .children;
  }

  void addParts(const ast::Record& record, Symbols& all) const {
    for (const ast::Record::Field& field : record.fields)
      add(field.name, Kind::Field, field.name.to(field.type->span), all);
    for (const ast::Record::Variant& variant : record.variants)
      add(variant.name, Kind::EnumMember, variant.name, all);
  }

  void addMethods(const ast::Impl& impl, Symbols& all) const {
    for (const ast::Function& method : impl.methods)
      add(method.name, Kind::Method, method.span.to(method.body->span), all);
  }

  void addVariables(const ast::Node& statement, Symbols& all) const {
    if (const auto* let = statement.as<ast::Let>())
      for (Span name : ast::namesIn(*let->pattern))
        add(name, Kind::Variable, statement.span, all);
  }

  const SourceFile& file_;
};

} // namespace

Symbols outline(const SourceFile& file) {
  SourceFile repaired("", repair(file.text().str()));
  Diagnostics ignored;
  Symbols all;
  for (const ast::Item& item : syntax::parse(repaired, ignored)->items)
    Outliner(file).add(item, all);
  return all;
}

} // namespace sheer::editor
