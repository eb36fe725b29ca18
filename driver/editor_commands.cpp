// `fmt` and `lsp`.

#include "driver/commands.h"
#include "editor/format.h"
#include "editor/server.h"
#include "frontend/source/read_file.h"
#include "frontend/source/render.h"
#include "inspect/ir_view.h"
#include "inspect/terminal.h"
#include "stdlib/embedded.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace sheer::driver {
namespace {

namespace fs = llvm::sys::fs;

std::vector<std::string> sourcesAt(const std::string& path) {
  if (!fs::is_directory(path))
    return {path};
  std::vector<std::string> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
       entry != end; entry.increment(error)) {
    if (llvm::sys::path::filename(entry->path()).starts_with('.'))
      entry.no_push();
    else if (entry->path().ends_with(".shr") && fs::is_regular_file(entry->path()))
      found.push_back(entry->path());
  }
  llvm::sort(found);
  return found;
}

llvm::Error formatFile(const std::string& path, bool onlyChecks) {
  llvm::Expected<SourceFile> file = readSourceFile(path);
  if (!file)
    return file.takeError();
  Diagnostics diagnostics;
  std::optional<std::string> formatted = editor::format(*file, diagnostics);
  renderText(diagnostics, llvm::errs());
  if (!formatted)
    return fail(BadInput);
  bool isChanged = *formatted != file->text();
  if (onlyChecks)
    return isChanged ? fail(BadInput, "`" + file->name() + "` is not formatted")
                     : llvm::Error::success();
  return isChanged || path == "-" ? writeOutput(path, *formatted) : llvm::Error::success();
}

std::string irOf(const ownership::CheckedProgram& program) {
  Backend backend({.level = 0}, Backend::Names::Kept);
  llvm::cantFail(
      backend.lower("hover", std::bind_front(lower::lowerFunctions, std::cref(program))));
  inspect::Subject subject =
      backend.subject(llvm::to_vector_of<const typed::Function*>(program.functions));
  return captured([&](llvm::raw_ostream& out) {
    for (const llvm::Function* function : subject.functions())
      inspect::printRows(inspect::listFunction(subject, *function), out, /*withSource=*/false);
  });
}

} // namespace

llvm::Error format(const Request& request) {
  bool hasFailed = false;
  for (const std::string& path : request.paths)
    for (const std::string& source : sourcesAt(path))
      hasFailed |= report(formatFile(source, request.onlyChecks)) != Success;
  return hasFailed ? fail(BadInput) : llvm::Error::success();
}

llvm::Error serveEditor() {
  return editor::serve(embedded::module, irOf);
}

} // namespace sheer::driver
