#include "driver/output.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <csignal>

namespace sheer::driver {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAll(llvm::raw_fd_ostream& out, llvm::StringRef bytes) {
  out << bytes;
  out.flush();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeInPlace(llvm::StringRef path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAll(out, bytes);
}

/// Through a temporary file beside it, which LLVM removes if we are interrupted.
std::error_code replace(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable) {
  llvm::SmallString<128> target;
  if (fs::real_path(path, target))
    target = path;
  auto temporary = fs::TempFile::create(target + ".%%%%%%.tmp",
                                        isExecutable ? fs::all_all : fs::all_read | fs::all_write);
  if (!temporary)
    return llvm::errorToErrorCode(temporary.takeError());
  // A source file keeps who may read it, and a script stays one.
  if (llvm::ErrorOr<fs::perms> old = fs::getPermissions(target); old && !isExecutable)
    std::ignore = fs::setPermissions(temporary->FD, *old);
  // Past a quota, the write is to fail rather than end the process.
  signal(SIGXFSZ, SIG_IGN);
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  if (std::error_code error = writeAll(out, bytes)) {
    llvm::consumeError(temporary->discard());
    return error;
  }
  return llvm::errorToErrorCode(temporary->keep(target));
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
