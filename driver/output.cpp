#include "driver/output.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Signals.h>

#include <csignal>

namespace sheer::driver {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAll(llvm::raw_fd_ostream& out, llvm::StringRef bytes) {
  out << bytes;
  if (&out == &llvm::outs())
    out.flush();
  else
    out.close(); // A disk on the network may say only now that it is full.
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeInPlace(llvm::StringRef path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAll(out, bytes);
}

std::error_code writeNewFile(llvm::StringRef path, llvm::StringRef bytes, llvm::StringRef replaced,
                             bool isExecutable) {
  int descriptor = -1;
  if (std::error_code error =
          fs::openFileForWrite(path, descriptor, fs::CD_CreateNew, fs::OF_None,
                               isExecutable ? fs::all_all : fs::all_read | fs::all_write))
    return error;
  // A source file keeps who may read it, and a script stays one.
  if (llvm::ErrorOr<fs::perms> old = fs::getPermissions(replaced); old && !isExecutable)
    std::ignore = fs::setPermissions(descriptor, *old);
  // Past a quota, the write is to fail rather than end the process.
  signal(SIGXFSZ, SIG_IGN);
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  return writeAll(out, bytes);
}

/// Through a temporary file beside it. `fs::TempFile` would take a `%` in the path for a hole to
/// fill, and asks too late for its removal on an interrupt.
std::error_code replace(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable) {
  llvm::SmallString<128> target;
  if (fs::real_path(path, target))
    target = path;
  std::string temporary =
      (target + "." + llvm::Twine(llvm::sys::Process::GetRandomNumber()) + ".tmp").str();
  llvm::sys::RemoveFileOnSignal(temporary);
  llvm::FileRemover remover(temporary);
  std::error_code error = writeNewFile(temporary, bytes, target, isExecutable);
  return error ? error : fs::rename(temporary, target);
}

} // namespace

Status report(llvm::Error error) {
  Status status = Success;
  auto print = [&](Status kind, const std::string& message) {
    status = kind;
    if (message.empty())
      return;
    llvm::errs().changeColor(llvm::raw_ostream::RED, /*Bold=*/true) << "error: ";
    llvm::errs().resetColor() << message << '\n';
  };
  llvm::handleAllErrors(
      std::move(error), [&](const Failure& failure) { print(failure.status, failure.text); },
      [&](const llvm::ErrorInfoBase& other) { print(BadInput, other.message()); });
  return status;
}

void chooseColour(std::optional<bool> wanted) {
  bool isDeclined = !llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  for (llvm::raw_fd_ostream* stream : {&llvm::outs(), &llvm::errs()})
    stream->enable_colors(wanted.value_or(!isDeclined && stream->has_colors()));
}

bool isOutputColoured(llvm::StringRef path) {
  return (path.empty() || path == "-") && llvm::outs().colors_enabled();
}

llvm::Error writeOutput(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable) {
  bool isStandard = path.empty() || path == "-";
  // A device or a pipe, such as /dev/null, must not be replaced by a file.
  bool isSpecial = fs::exists(path) && !fs::is_regular_file(path);
  std::error_code error = isStandard  ? writeAll(llvm::outs(), bytes)
                          : isSpecial ? writeInPlace(path, bytes)
                                      : replace(path, bytes, isExecutable);
  if (!error)
    return llvm::Error::success();
  return fail(BadInput, "cannot write " +
                            (isStandard ? "to standard output" : "`" + path.str() + "`") + ": " +
                            error.message());
}

} // namespace sheer::driver
