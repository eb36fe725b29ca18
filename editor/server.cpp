#include "editor/server.h"

#include "editor/format.h"

#include <llvm/Support/LSP/Transport.h>

namespace sheer::editor {
namespace {

namespace json = llvm::json;
using lsp::Callback;
using Place = Workspace::Place;

/// LLVM has no type for this request.
struct RenameParams : Place {
  std::string newName;
};

bool fromJSON(const json::Value& value, RenameParams& params, json::Path path) {
  return lsp::fromJSON(value, static_cast<Place&>(params), path) &&
         json::ObjectMapper(value, path).map("newName", params.newName);
}

class Server {
public:
  Server(lsp::MessageHandler& handler, Workspace workspace)
      : workspace_(std::move(workspace)),
        publish_(handler.outgoingNotification<lsp::PublishDiagnosticsParams>(
            "textDocument/publishDiagnostics")) {
    handler.method("initialize", this, &Server::initialise);
    handler.method("shutdown", this, &Server::shutDown);
    handler.notification("textDocument/didOpen", this, &Server::open);
    handler.notification("textDocument/didChange", this, &Server::change);
    handler.notification("textDocument/didClose", this, &Server::close);
    handler.method("textDocument/hover", this, &Server::hover);
    handler.method("textDocument/definition", this, &Server::definition);
    handler.method("textDocument/references", this, &Server::references);
    handler.method("textDocument/rename", this, &Server::rename);
    handler.method("textDocument/completion", this, &Server::complete);
    handler.method("textDocument/documentSymbol", this, &Server::listSymbols);
    handler.method("textDocument/formatting", this, &Server::reformat);
  }

  bool isShutDown = false;

private:
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): LLVM takes only members
  void initialise(const lsp::NoParams& /*params*/, Callback<json::Value> reply) {
    json::Object capabilities{
        {"textDocumentSync", static_cast<int>(lsp::TextDocumentSyncKind::Incremental)},
        {"completionProvider", json::Object{{"triggerCharacters", {"."}}}}};
    for (const char* name :
         {"hoverProvider", "definitionProvider", "referencesProvider", "renameProvider",
          "documentSymbolProvider", "documentFormattingProvider"})
      capabilities[name] = true;
    reply(json::Object{{"serverInfo", json::Object{{"name", "sheer"}}},
                       {"capabilities", std::move(capabilities)}});
  }

  void shutDown(const lsp::NoParams& /*params*/, Callback<std::nullptr_t> reply) {
    isShutDown = true;
    reply(nullptr);
  }

  void open(const lsp::DidOpenTextDocumentParams& params) {
    const lsp::TextDocumentItem& document = params.textDocument;
    workspace_.setText(document.uri.file(), document.text);
    report(document.uri, document.version);
  }

  void change(const lsp::DidChangeTextDocumentParams& params) {
    llvm::StringRef path = params.textDocument.uri.file();
    for (const lsp::TextDocumentContentChangeEvent& edit : params.contentChanges) {
      SourceFile old = workspace_.file(path);
      llvm::StringRef before =
          edit.range ? old.text().take_front(offsetOf(old, edit.range->start)) : "";
      llvm::StringRef after =
          edit.range ? old.text().drop_front(offsetOf(old, edit.range->end)) : "";
      workspace_.setText(path, (before + edit.text + after).str());
    }
    report(params.textDocument.uri, params.textDocument.version);
  }

  void close(const lsp::DidCloseTextDocumentParams& params) {
    workspace_.close(params.textDocument.uri.file());
    publish_({params.textDocument.uri, documents_[params.textDocument.uri.file()].version});
  }

  void report(const lsp::URIForFile& changed, int64_t version) {
    documents_[changed.file()] = {changed, version};
    for (const std::string& path : workspace_.affectedBy(changed.file())) {
      lsp::PublishDiagnosticsParams params(documents_[path].uri, documents_[path].version);
      params.diagnostics = workspace_.diagnose(path);
      publish_(params);
    }
  }

  void hover(const Place& place, Callback<std::optional<lsp::Hover>> reply) {
    reply(workspace_.hover(place));
  }

  void definition(const Place& place, Callback<std::vector<lsp::Location>> reply) {
    reply(workspace_.definition(place));
  }

  void references(const lsp::ReferenceParams& params, Callback<std::vector<lsp::Location>> reply) {
    reply(workspace_.references(params, params.context.includeDeclaration));
  }

  void rename(const RenameParams& params, Callback<lsp::WorkspaceEdit> reply) {
    reply(workspace_.rename(params, params.newName));
  }

  void complete(const Place& place, Callback<std::vector<lsp::CompletionItem>> reply) {
    reply(workspace_.complete(place));
  }

  void listSymbols(const lsp::DocumentSymbolParams& params,
                   Callback<std::vector<lsp::DocumentSymbol>> reply) {
    reply(outline(workspace_.file(params.textDocument.uri.file())));
  }

  void reformat(const lsp::DocumentSymbolParams& params,
                Callback<std::vector<lsp::TextEdit>> reply) {
    SourceFile file = workspace_.file(params.textDocument.uri.file());
    Diagnostics errors;
    std::vector<lsp::TextEdit> edits;
    if (std::optional<std::string> text = format(file, errors); text && *text != file.text())
      edits.push_back({rangeOf(file, 0, file.text().size()), *text});
    reply(edits);
  }

  Workspace workspace_;
  llvm::StringMap<lsp::VersionedTextDocumentIdentifier> documents_;
  lsp::OutgoingNotification<lsp::PublishDiagnosticsParams> publish_;
};

} // namespace

llvm::Error serve(LibraryLookup library, IrPrinter printIr) {
  lsp::JSONTransport transport(stdin, llvm::outs());
  lsp::MessageHandler handler(transport);
  Server server(handler, {std::move(library), printIr});
  llvm::consumeError(transport.run(handler));
  return server.isShutDown ? llvm::Error::success()
                           : llvm::createStringError("the editor left without a `shutdown`");
}

} // namespace sheer::editor
