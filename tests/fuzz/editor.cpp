// Any text has to get an editor's answers. If it can be formatted, that keeps its tokens, and a
// second time changes nothing.

#include "editor/format.h"
#include "editor/workspace.h"
#include "stdlib/embedded.h"

using namespace sheer;

namespace {

std::vector<llvm::StringRef> codeIn(const SourceFile& file) {
  Diagnostics none;
  std::vector<llvm::StringRef> texts;
  for (const syntax::Token& token : syntax::tokenise(file, none))
    texts.push_back(token.kind == "comment" ? token.kind : token.span.text());
  return texts;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  SourceFile file("/fuzz/fuzz.shr", {data, size});
  Diagnostics errors;
  if (std::optional<std::string> text = editor::format(file, errors))
    if (SourceFile formatted("", *text);
        codeIn(formatted) != codeIn(file) || editor::format(formatted, errors) != text)
      std::abort();

  editor::Workspace workspace(embedded::module,
                              [](const auto& /*program*/) { return std::string(); });
  workspace.setText(file.name(), file.text());
  editor::Workspace::Place middle{{llvm::cantFail(llvm::lsp::URIForFile::fromFile(file.name()))},
                                  editor::rangeOf(file, size / 2, size / 2).start};
  workspace.diagnose(file.name());
  workspace.hover(middle);
  workspace.complete(middle);
  llvm::consumeError(workspace.rename(middle, "other").takeError());
  editor::outline(file);
  return 0;
}
