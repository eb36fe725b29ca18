// Format strings, `print` and `str(x)`. All become one flat list of text and values, so that
// `println(f"{a} {b}")` builds no string and can be a single `printf`.

#include "frontend/check/body_checker.h"
#include "frontend/syntax/literals.h"

namespace sheer {

using typed::Expr;
using typed::Format;

namespace {

/// The text of a string, char, bool or integer constant.
std::optional<std::string> constantText(const Expr& value) {
  if (value.text())
    return *value.text();
  if (!value.integer())
    return std::nullopt;
  if (value.type->isInteger())
    return llvm::to_string(*value.integer());
  if (value.type->is(TypeKind::Bool))
    return value.integer()->isZero() ? "false" : "true";
  std::string text;
  syntax::appendCharacter(text, value.integer()->getZExtValue());
  return text;
}

void addText(Format& format, llvm::StringRef text) {
  if (format.pieces.empty() || format.pieces.back().value)
    format.pieces.emplace_back();
  format.pieces.back().text += text;
}

} // namespace

void BodyChecker::addPiece(Format& format, Expr* value, ast::FormatSpec spec) {
  bool isPlain = spec == ast::FormatSpec();
  if (const auto* inner = value->as<Format>();
      inner && inner->sink == Format::Sink::String && isPlain) {
    for (const Format::Piece& piece : inner->pieces) {
      addText(format, piece.text);
      format.pieces.back() = {format.pieces.back().text, piece.value, piece.spec, piece.isQuoted};
    }
  } else if (value->text() && isPlain) {
    addText(format, *value->text());
  } else {
    addText(format, "");
    format.pieces.back().value = borrow(value);
    format.pieces.back().spec = spec;
  }
}

void BodyChecker::checkSpec(const ast::FormatString::Piece& piece, const Type& type) {
  const ast::FormatSpec& spec = piece.spec;
  bool needsFloat = spec.style == 'e' || (spec.precision && !type.is(TypeKind::Str));
  bool needsInteger = spec.style != 0 && spec.style != 'e';
  bool needsNumber = spec.showsPlus || spec.padsWithZeros;
  if ((needsFloat && !type.isFloat()) || (needsInteger && !type.isInteger()) ||
      (needsNumber && !type.isNumber()))
    report(piece.specSpan, Message::SpecMismatch, piece.specSpan.text(), type);
}

Expr* BodyChecker::check(const ast::FormatString& syntax, Site site) {
  Format format{Format::Sink::String, types_.str};
  for (const ast::FormatString::Piece& piece : syntax.pieces) {
    addText(format, piece.text);
    if (!piece.value)
      continue;
    Expr* value = check(*piece.value);
    if (!value->type->hasError)
      checkSpec(piece, *value->type);
    addPiece(format, value, piece.spec);
  }
  return make(site.span, types_.str, std::move(format));
}

Expr* BodyChecker::checkPrint(Builtin builtin, Nodes nodes, Span span) {
  Format format{builtin == Builtin::Eprintln ? Format::Sink::Error : Format::Sink::Output,
                types_.str};
  warnOfPlaceholder(nodes);
  for (auto [index, node] : llvm::enumerate(nodes)) {
    addText(format, index == 0 ? "" : " ");
    addPiece(format, check(*node));
  }
  addText(format, builtin == Builtin::Print ? "" : "\n");
  return make(span, types_.unit, std::move(format));
}

Expr* BodyChecker::toText(Expr* value, Span span, bool isQuoted) {
  if (std::optional<std::string> text = constantText(*value); text && !isQuoted)
    return makeText(span, std::move(*text));
  // The block makes it a value, which cannot be assigned to or lent.
  if (value->type == types_.str && !isQuoted)
    return make(span, types_.str, typed::Block{{}, value});
  return make(span, types_.str,
              Format{Format::Sink::String, types_.str, {{"", borrow(value), {}, isQuoted}}});
}

} // namespace sheer
