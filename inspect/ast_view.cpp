// The syntax tree as an outline. Types and patterns are short, so they are shown as they are
// written.

#include "inspect/outline.h"
#include "inspect/source_views.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace sheer::inspect {
namespace {

using namespace ast;

/// The source of `span` on one line.
std::string written(Span span) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(span.text(), words);
  return llvm::join(words, " ");
}

std::string annotation(llvm::StringRef before, const ast::Type* type) {
  return type ? before.str() + written(type->span) : "";
}

std::string labelOf(std::optional<Name> label) {
  return label ? " " + label->text().str() : "";
}

std::string genericsOf(const std::vector<Name>& names) {
  return names.empty() ? "" : "[" + written(names.front().to(names.back())) + "]";
}

class AstPrinter : public Outline {
public:
  void print(const Item& item) {
    source = {item.span.file, item.span.position().line};
    prefix_ = item.isPublic ? "pub " : "";
    std::visit([&](const auto& kind) { this->print(kind); }, item.kind);
  }

private:
  void print(const Node* node) {
    if (!node)
      return;
    llvm::SaveAndRestore here(source, SourceLine{node->span.file, node->span.position().line});
    std::visit([&](const auto& kind) { this->print(kind, node->span.text()); }, node->kind);
  }
  void node(const llvm::Twine& text, llvm::ArrayRef<const Node*> children) {
    line(text, [&] { llvm::for_each(children, [&](const Node* child) { print(child); }); });
  }
  /// Says what `child` is to its parent.
  void role(llvm::StringRef name, const Node* child) {
    if (child)
      node(name, child);
  }

  // ---- Declarations
  void print(const Import& import) {
    line("import " + written(import.module.to(import.member.value_or(import.module))));
  }
  void print(const ast::Function& function) {
    llvm::StringRef kind = !function.body ? "extern " : function.isExported ? "export " : "";
    line(prefix_ + kind + "function " + function.name.text() + genericsOf(function.generics), [&] {
      for (const auto& [name, isLent, type] : function.parameters)
        line(type ? "parameter " + name.text().str() + annotation(isLent ? ": &" : ": ", type)
                  : std::string(isLent ? "parameter &self" : "parameter self"));
      if (function.isVariadic)
        line("parameter ...");
      if (function.result)
        line(annotation("result ", function.result));
      print(function.body);
    });
  }
  void print(const Const& constant) {
    node(prefix_ + "const " + constant.name.text() + annotation(": ", constant.type),
         constant.value);
  }
  void print(const Alias& alias) {
    line(prefix_ + "type " + alias.name.text() + annotation(" = ", alias.type));
  }
  void print(const Record& record) {
    llvm::StringRef kind = record.variants.empty() ? "struct " : "enum ";
    line(prefix_ + kind + record.name.text() + genericsOf(record.generics), [&] {
      for (const auto& [name, type, defaultValue] : record.fields)
        node("field " + name.text() + annotation(": ", type), defaultValue);
      for (const auto& [name, payload] : record.variants)
        line("variant " + name.text() +
             (payload.empty()
                  ? ""
                  : "(" + written(payload.front()->span.to(payload.back()->span)) + ")"));
    });
  }
  void print(const Impl& impl) {
    line("impl" + genericsOf(impl.generics) + annotation(" ", impl.type), [&] {
      llvm::for_each(impl.methods, [&](const ast::Function& method) { print(method); });
    });
  }
  void print(const Test& test) { node("test " + test.title, test.body); }
  void print(const Statement& statement) { print(statement.node); }

  // ---- Expressions
  using Text = llvm::StringRef;
  void print(const Invalid& /*syntax*/, Text /*text*/) { line("error"); }
  void print(const Identifier& /*syntax*/, Text text) { line("name " + text); }
  void print(const IntegerLiteral& /*syntax*/, Text text) { line("integer " + text); }
  void print(const FloatLiteral& /*syntax*/, Text text) { line("float " + text); }
  void print(const CharLiteral& /*syntax*/, Text text) { line("char " + text); }
  void print(const StringLiteral& /*syntax*/, Text text) { line("string " + text); }
  void print(const BoolLiteral& /*syntax*/, Text text) { line(text); }
  void print(const NoneLiteral& /*syntax*/, Text text) { line(text); }
  void print(const InferredVariant& /*syntax*/, Text text) { line("variant " + text); }
  void print(const FormatString& format, Text text) {
    line("format " + text, [&] {
      for (const FormatString::Piece& piece : format.pieces)
        print(piece.value);
    });
  }
  void print(const Some& some, Text /*text*/) { node("some", some.value); }
  void print(const Parenthesised& inner, Text /*text*/) { node("parentheses", inner.value); }
  void print(const Tuple& tuple, Text /*text*/) { node("tuple", tuple.parts); }
  void print(const Array& array, Text /*text*/) { node("array", array.elements); }
  void print(const Repeat& repeat, Text /*text*/) { node("repeat", {repeat.value, repeat.count}); }
  void print(const Map& map, Text /*text*/) {
    line("map", [&] {
      for (auto [key, value] : llvm::zip_equal(map.keys, map.values))
        node("entry", {key, value});
    });
  }
  void print(const Unary& unary, Text /*text*/) {
    node("unary " + spelling(unary.op), unary.operand);
  }
  void print(const Binary& binary, Text /*text*/) {
    node("binary " + spelling(binary.op), {binary.left, binary.right});
  }
  void print(const Cast& cast, Text /*text*/) { node(annotation("as ", cast.type), cast.value); }
  void print(const Lend& lend, Text /*text*/) { node("lend", lend.place); }
  void print(const Call& call, Text /*text*/) {
    line("call", [&] {
      print(call.callee);
      for (const auto& [label, value] : call.arguments)
        label ? node("label" + labelOf(label), value) : print(value);
    });
  }
  void print(const Index& index, Text /*text*/) { node("index", {index.base, index.index}); }
  void print(const Slice& slice, Text /*text*/) {
    line("slice", [&] {
      print(slice.base);
      role("from", slice.from);
      role(slice.isInclusive ? "through" : "until", slice.to);
    });
  }
  void print(const Member& member, Text /*text*/) {
    node("member " + member.name.text(), member.base);
  }
  void print(const Unwrap& unwrap, Text /*text*/) { node("unwrap", unwrap.base); }
  void print(const Lambda& lambda, Text /*text*/) {
    line("lambda" + annotation(" -> ", lambda.result), [&] {
      for (const auto& [pattern, isLent, type] : lambda.parameters)
        line("parameter " + written(pattern->span) + annotation(isLent ? ": &" : ": ", type));
      print(lambda.body);
    });
  }

  // ---- Statements
  void print(const Condition& condition) {
    condition.pattern ? node("let " + written(condition.pattern->span), condition.value)
                      : print(condition.value);
  }
  void print(const If& branch, Text /*text*/) {
    line("if", [&] {
      print(branch.condition);
      print(branch.then);
      role("else", branch.otherwise);
    });
  }
  void print(const Match& match, Text /*text*/) {
    line("match", [&] {
      print(match.subject);
      for (const Match::Arm& arm : match.arms)
        line("arm " + written(arm.pattern->span), [&] {
          role("guard", arm.guard);
          print(arm.body);
        });
    });
  }
  void print(const Block& block, Text /*text*/) { node("block", block.statements); }
  void print(const Let& let, Text /*text*/) {
    line(llvm::Twine(let.isPublic ? "pub " : "") + (let.isMutable ? "var " : "let ") +
             written(let.pattern->span) + annotation(": ", let.type),
         [&] {
           print(let.value);
           role("else", let.otherwise);
         });
  }
  void print(const Assign& assign, Text /*text*/) {
    node("assign " + assign.opSpan.text(), {assign.target, assign.value});
  }
  void print(const While& loop, Text /*text*/) {
    line("while" + labelOf(loop.label), [&] {
      print(loop.condition);
      print(loop.body);
    });
  }
  void print(const For& loop, Text /*text*/) {
    Span names = loop.first->span.to((loop.second ? loop.second : loop.first)->span);
    line("for " + written(names) + (loop.label ? ", labelled" + labelOf(loop.label) : ""), [&] {
      role(loop.to ? "from" : "in", loop.subject);
      role(loop.isInclusive ? "through" : "until", loop.to);
      role("step", loop.step);
      print(loop.body);
    });
  }
  void print(const Return& leave, Text /*text*/) { node("return", leave.value); }
  void print(const Jump& jump, Text /*text*/) {
    line((jump.isBreak ? "break" : "continue") + labelOf(jump.label));
  }

  llvm::StringRef prefix_;
};

} // namespace

void printAst(const ast::File& tree, llvm::raw_ostream& out) {
  AstPrinter printer;
  for (const Item& item : tree.items)
    printer.print(item);
  if (tree.result)
    printer.print(Item{{tree.result->span, Statement{tree.result}}});
  printer.writeTo(out);
}

Rows listAst(const ast::File& tree, const typed::Function& function) {
  AstPrinter printer;
  for (const Item& item : tree.items) {
    // The checker has parsed a copy of the same text.
    auto holdsIt = [&](Span span) {
      return span.file->name() == function.span.file->name() && span.begin <= function.span.begin &&
             function.span.begin < span.end;
    };
    if (const auto* impl = item.as<Impl>()) {
      for (const ast::Function& method : impl->methods)
        if (holdsIt(method.span))
          printer.print(Item{{method.span, method}});
    } else if (function.is(typed::Function::Kind::TopLevel) ? item.as<Statement>() != nullptr
                                                            : holdsIt(item.span)) {
      printer.print(item);
    }
  }
  return std::move(printer.rows);
}

} // namespace sheer::inspect
