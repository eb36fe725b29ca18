#include "inspect/explorer.h"

#include "codegen/import/demangle.h"
#include "inspect/explain/explain.h"
#include "inspect/graph.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/ScopedPrinter.h>

namespace sheer::embedded {
/// CMakeLists.txt generates this.
llvm::StringRef pageFile(llvm::StringRef name);
} // namespace sheer::embedded

namespace sheer::inspect {
namespace {

namespace json = llvm::json;

json::Value text(llvm::StringRef bytes) {
  return json::isUTF8(bytes) ? bytes.str() : json::fixUTF8(bytes);
}

json::Array texts(llvm::ArrayRef<std::string> all) {
  return json::Array(llvm::map_range(all, text));
}

/// `page` with `marker` replaced.
std::string filled(llvm::StringRef page, llvm::StringRef marker, llvm::StringRef contents) {
  auto [before, after] = page.split(marker);
  return (before + contents + after).str();
}

} // namespace

Explorer::Explorer(const SourceFile& input, const Subject& first, llvm::StringRef level,
                   bool isSheer) {
  // IR that has debug information is shown with the source that it was compiled from.
  const SourceFile* source = first.sources.lookup(input.name());
  if (!source && !first.sources.empty())
    source = first.sources.begin()->second;
  json::Array lines;
  for (unsigned number = 1; source && number <= source->lineCount(); ++number)
    lines.push_back(text(source->line(number)));
  sourceName_ = source ? source->name() : "";
  data_ = json::Object{{"title", text(llvm::sys::path::filename(input.name()))},
                       {"level", level.str()},
                       {"source", std::move(lines)},
                       {"sourceLanguage", isSheer                       ? "sheer"
                                          : sourceName_ == input.name() ? "ir"
                                                                        : "other"},
                       {"trace", nullptr}};
  for (const std::string& symbol : first.symbols)
    functions_.push_back(json::Object{{"name", text(import::readableName(symbol))},
                                      {"rows", json::Object()},
                                      {"passes", json::Array()},
                                      {"cfg", ""}});
}

json::Value Explorer::toJson(const Rows& rows) const {
  json::Array all;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> blocks;
  for (const Row& row : rows) {
    bool isInSource = row.source.file && row.source.file->name() == sourceName_;
    json::Object entry{{"text", text(row.text)}, {"line", isInSource ? row.source.number : 0}};
    if (!row.about.empty())
      entry["about"] = texts(row.about);
    if (row.block)
      entry["block"] = blocks.try_emplace(row.block, blocks.size()).first->second;
    all.push_back(std::move(entry));
  }
  return all;
}

void Explorer::addPane(llvm::StringRef key, llvm::StringRef title, llvm::StringRef language,
                       llvm::function_ref<Rows(size_t)> rows) {
  panes_.push_back(json::Object{{"key", key}, {"title", title}, {"language", language}});
  for (auto [position, function] : llvm::enumerate(functions_))
    (*function.getObject("rows"))[key] = toJson(rows(position));
}

void Explorer::addPane(llvm::StringRef key, llvm::StringRef title, llvm::StringRef language,
                       const Subject& subject, Rows listing) {
  llvm::DenseMap<const llvm::Function*, Rows> byFunction;
  for (Row& row : listing)
    if (row.function)
      byFunction[row.function].push_back(std::move(row));
  addPane(key, title, language, [&](size_t position) {
    return byFunction.lookup(subject.module->getFunction(subject.symbols[position]));
  });
}

void Explorer::addGraphs(const Subject& subject) {
  // Graphviz is slow to start, so it draws them all in one go. Without it the page says so.
  std::string graphs;
  for (const std::string& symbol : subject.symbols)
    graphs += llvm::cantFail(describeGraph(subject.only(symbol), GraphKind::ControlFlow));
  std::string drawings = llvm::expectedToOptional(drawGraph(graphs, "svg")).value_or("");
  llvm::StringRef rest = drawings;
  for (json::Object& function : functions_) {
    rest = rest.substr(rest.find("<svg"));
    function["cfg"] = text(rest.empty() ? "" : rest.split("</svg>").first.str() + "</svg>");
    rest = rest.split("</svg>").second;
  }
}

void Explorer::addPasses(const Subject& subject, llvm::ArrayRef<PassChange> changes) {
  for (const auto& [pass, symbol, lines] : changes)
    functions_[llvm::find(subject.symbols, symbol) - subject.symbols.begin()]
        .getArray("passes")
        ->push_back(
            json::Object{{"name", pass}, {"purpose", purposeOfPass(pass)}, {"diff", texts(lines)}});
}

void Explorer::addTrace(llvm::StringRef recording) {
  json::Array steps;
  bool isCutShort = false;
  std::string output;
  for (llvm::StringRef line : llvm::split(recording, '\n')) {
    std::optional<json::Value> parsed = llvm::expectedToOptional(json::parse(line));
    json::Object* record = parsed ? parsed->getAsObject() : nullptr;
    if (!record)
      continue;
    isCutShort |= record->get("isCutShort") != nullptr;
    if (record->get("row")) {
      output.clear();
      steps.push_back(std::move(*record));
    } else {
      output += record->getString("output").value_or("");
    }
    if (!steps.empty())
      (*steps.back().getAsObject())["output"] = output;
  }
  data_["trace"] = json::Object{{"steps", std::move(steps)}, {"isCutShort", isCutShort}};
}

std::string Explorer::page() {
  data_["panes"] = std::move(panes_);
  json::Array functions;
  for (json::Object& function : functions_)
    functions.push_back(std::move(function));
  data_["functions"] = std::move(functions);
  // Without any `<`, no text of the user's can end the script element that holds the data.
  std::string data =
      llvm::join(llvm::split(llvm::to_string(json::Value(std::move(data_))), '<'), "\\u003c");
  std::string page = filled(embedded::pageFile("page/page.html"), "/*STYLE*/",
                            embedded::pageFile("page/page.css"));
  return filled(filled(page, "/*SCRIPT*/", embedded::pageFile("page.js")), "/*DATA*/", data);
}

} // namespace sheer::inspect
