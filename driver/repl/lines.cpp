#include "driver/repl/lines.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <clocale>
#include <poll.h>
#include <unistd.h>
#include <utility>

namespace sheer::repl {
namespace {

using Editor = llvm::LineEditor;

std::string historyPath() {
  llvm::SmallString<128> path(llvm::sys::Process::GetEnv("XDG_STATE_HOME").value_or(""));
  if (!llvm::sys::path::is_absolute(path) && llvm::sys::path::home_directory(path))
    llvm::sys::path::append(path, ".local", "state");
  llvm::sys::path::append(path, "sheer");
  std::ignore =
      llvm::sys::fs::create_directories(path, /*IgnoreExisting=*/true, llvm::sys::fs::owner_all);
  return (path + "/history").str();
}

bool hasArrived(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, milliseconds) > 0;
}

} // namespace

Lines::Lines(Completer completer) {
  if (isatty(STDIN_FILENO) == 0)
    return;
  // The editor drops what its locale cannot decode, and source is always UTF-8.
  setlocale(LC_CTYPE, "C.UTF-8");
  // It draws on standard output, unless that is for the values alone.
  editor_.emplace("sheer", historyPath(), stdin, isatty(STDOUT_FILENO) != 0 ? stdout : stderr);
  editor_->setListCompleter(
      [completer = std::move(completer)](llvm::StringRef line, size_t cursor) {
        line = line.take_front(cursor);
        // A tab that indents, or comes with pasted text, is just a tab.
        if (line.trim().empty() || hasArrived(0))
          return std::vector{Editor::Completion("    ", "")};
        size_t wordStart = 0;
        std::vector<Editor::Completion> completions;
        for (const std::string& word : completer(line, wordStart))
          completions.emplace_back(word.substr(line.size() - wordStart), word);
        return completions;
      });
}

bool Lines::readRaw() {
  std::array<char, 1 << 14> piece;
  for (size_t before = waiting_.size(); waiting_.size() == before;) {
    ssize_t size = read(STDIN_FILENO, piece.data(), piece.size());
    if (size < 0 && errno == EINTR)
      return false;
    if (size <= 0 && partial_.empty())
      return false;
    if (size <= 0)
      waiting_.push_back(std::exchange(partial_, ""));
    for (char byte : llvm::StringRef(piece.data(), std::max<ssize_t>(size, 0)))
      if (partial_ += byte; byte == '\n')
        waiting_.push_back(std::exchange(partial_, ""));
  }
  return true;
}

bool Lines::readMore(llvm::StringRef prompt) {
  if (!editor_)
    return readRaw();
  editor_->setPrompt(prompt.str());
  std::optional<std::string> line = editor_->readLine();
  if (!line) {
    llvm::errs() << '\n';
    return false;
  }
  editor_->saveHistory();
  waiting_.push_back(*line + '\n');
  return true;
}

std::optional<std::string> Lines::next(llvm::StringRef prompt) {
  if (waiting_.empty() && !readMore(prompt))
    return std::nullopt;
  std::string line = std::move(waiting_.front());
  waiting_.pop_front();
  return line;
}

const std::string* Lines::peek(size_t skipped, int milliseconds) {
  while (waiting_.size() <= skipped)
    if (!hasArrived(milliseconds) || !readMore(nextPrompt))
      return nullptr;
  return &waiting_[skipped];
}

std::string Lines::readForProgram(size_t most) {
  if (waiting_.empty() && !readRaw())
    return "";
  std::string bytes = waiting_.front().substr(0, most);
  if (waiting_.front().erase(0, most).empty())
    waiting_.pop_front();
  return bytes;
}

} // namespace sheer::repl
