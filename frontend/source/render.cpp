#include "frontend/source/render.h"

#include "frontend/source/limits.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace sheer {
namespace {

using Colour = llvm::raw_ostream::Colors;

/// Bytes of a long line that are shown before a mark, under it, and after it.
constexpr size_t excerptBytes = 100;
/// A file that starts so has no lines to show.
constexpr llvm::StringRef bitcodeMagic = "BC\xC0\xDE";

struct Style {
  llvm::StringRef word;
  Colour colour;
};

Style styleOf(const Diagnostic& diagnostic) {
  switch (diagnostic.severity) {
  case Severity::Error: return {"error", Colour::RED};
  case Severity::Warning: return {"warning", Colour::YELLOW};
  default: return {"note", Colour::CYAN};
  }
}

void write(llvm::raw_ostream& out, Colour colour, const llvm::Twine& text) {
  out.changeColor(colour, /*Bold=*/true) << text;
  out.resetColor();
}

/// The line of `span`, and under it a row of `mark`s that ends in `label`.
void renderExcerpt(llvm::raw_ostream& out, Span span, unsigned gutter, char mark,
                   llvm::StringRef label) {
  if (span.file->text().starts_with(bitcodeMagic))
    return;
  llvm::StringRef line = span.file->lineAt(span.begin);
  size_t start = span.text().begin() - line.begin();
  size_t end = start + std::min<size_t>(span.end - span.begin, excerptBytes);
  std::string before = printable(line.take_front(start).take_back(excerptBytes));
  if (start > excerptBytes)
    before.insert(0, "...");
  std::string marked = printable(line.slice(start, end));
  std::string after = printable(line.substr(end, excerptBytes));
  if (line.size() > end + excerptBytes)
    after += "...";

  out << llvm::format_decimal(span.position().line, gutter) << " | " << before << marked << after;
  (out << '\n').indent(gutter) << " | ";
  out.indent(llvm::sys::unicode::columnWidthUTF8(before));
  std::string marks(std::max(1, llvm::sys::unicode::columnWidthUTF8(marked)), mark);
  write(out, label.empty() ? Colour::RED : Colour::BLUE,
        marks + (label.empty() ? "" : " ") + label);
  out << '\n';
}

std::string location(Span span) {
  auto [line, column] = span.position();
  return (span.file->name() + ":" + llvm::Twine(line) + ":" + llvm::Twine(column)).str();
}

void render(const Diagnostic& diagnostic, llvm::raw_ostream& out) {
  unsigned lastLine = diagnostic.span.position().line;
  for (const Diagnostic::Label& label : diagnostic.labels)
    lastLine = std::max(lastLine, label.span.position().line);
  unsigned gutter = std::to_string(lastLine).size() + 2;

  write(out, Colour::SAVEDCOLOR, location(diagnostic.span) + ": ");
  write(out, styleOf(diagnostic).colour, styleOf(diagnostic).word + ": ");
  write(out, Colour::SAVEDCOLOR, printable(diagnostic.text));
  out << '\n';
  renderExcerpt(out, diagnostic.span, gutter, '^', "");
  const SourceFile* shownFile = diagnostic.span.file;
  for (const Diagnostic::Label& label : diagnostic.labels) {
    if (std::exchange(shownFile, label.span.file) != label.span.file)
      out.indent(gutter) << " in " << location(label.span) << '\n';
    renderExcerpt(out, label.span, gutter, '-', label.text);
  }
  if (!diagnostic.help.empty()) {
    write(out, Colour::CYAN, "help: ");
    out << printable(diagnostic.help) << '\n';
  }
}

llvm::json::Object toJson(Span span, llvm::StringRef text) {
  Position start = span.position();
  Position end = span.after().position();
  return llvm::json::Object{{"file", printable(span.file->name())},
                            {"line", start.line},
                            {"column", start.column},
                            {"endLine", end.line},
                            {"endColumn", end.column},
                            {"message", printable(text)}};
}

} // namespace

std::string printable(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    llvm::StringRef character = text.take_front(llvm::getNumBytesForUTF8(text.front()));
    int width = llvm::sys::unicode::columnWidthUTF8(character);
    result += character == "\t" ? "    " : width >= 0 ? character : "\uFFFD";
    text = text.drop_front(width == llvm::sys::unicode::ErrorInvalidUTF8 ? 1 : character.size());
  }
  return result;
}

void renderText(const Diagnostics& diagnostics, llvm::raw_ostream& out) {
  std::vector<Diagnostic> all = diagnostics.sorted();
  for (const Diagnostic& diagnostic : llvm::ArrayRef(all).take_front(limits::errorsShown))
    render(diagnostic, out);
  if (all.size() > limits::errorsShown)
    out << "and "
        << counted(all.size() - limits::errorsShown, "more " + styleOf(all.back()).word.str())
        << '\n';
}

void renderJson(const Diagnostics& diagnostics, llvm::raw_ostream& out) {
  llvm::json::Array all;
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    llvm::json::Array labels;
    for (const Diagnostic::Label& label : diagnostic.labels)
      labels.push_back(toJson(label.span, label.text));
    llvm::json::Object entry = toJson(diagnostic.span, diagnostic.text);
    entry["severity"] = styleOf(diagnostic).word;
    entry["labels"] = std::move(labels);
    entry["help"] = printable(diagnostic.help);
    all.push_back(std::move(entry));
  }
  llvm::json::OStream(out, /*IndentSize=*/2).value(std::move(all));
  out << '\n';
}

} // namespace sheer
