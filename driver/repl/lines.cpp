#include "driver/repl/lines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <unistd.h>
#include <utility>

namespace sheer::repl {

Lines::Lines(Editor::Completer completer) {
  if (isatty(STDIN_FILENO) != 0)
    editor_.emplace(std::move(completer));
}

void Lines::addToHistory(llvm::StringRef input) {
  if (editor_)
    editor_->addToHistory(input);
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
  std::optional<std::string> text = editor_->read(prompt);
  if (!text) {
    llvm::errs() << '\n';
    return false;
  }
  for (llvm::StringRef line : llvm::split(*text, '\n'))
    waiting_.push_back(line.str() + '\n');
  return true;
}

std::optional<std::string> Lines::next(llvm::StringRef prompt) {
  if (waiting_.empty() && !readMore(prompt))
    return std::nullopt;
  std::string line = std::move(waiting_.front());
  waiting_.pop_front();
  return line;
}

const std::string* Lines::peek(size_t skipped, int milliseconds, llvm::StringRef prompt) {
  while (waiting_.size() <= skipped)
    if (!hasArrived(milliseconds) || !readMore(prompt))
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
