// The lines of standard input: through a line editor on a terminal, and plainly from a pipe.
#pragma once

#include "driver/repl/editor.h"

#include <deque>

namespace sheer::repl {

constexpr llvm::StringRef firstPrompt = "sheer> ";
constexpr llvm::StringRef nextPrompt = "  ...> ";

class Lines {
public:
  explicit Lines(Editor::Completer completer);

  bool isTerminal() const { return editor_.has_value(); }
  /// With its line break, if it has one. Nothing at the end of input, or after Ctrl-C.
  std::optional<std::string> next(llvm::StringRef prompt);
  /// The line that `next` will give after `skipped` others, if it has arrived within
  /// `milliseconds`.
  const std::string* peek(size_t skipped, int milliseconds = 0,
                          llvm::StringRef prompt = nextPrompt);
  /// For the running program: at most one line, without editing.
  std::string readForProgram(size_t most);
  void putBack(std::string line) { waiting_.push_front(std::move(line)); }
  /// Forgets the lines that were read ahead.
  void discardWaiting() { waiting_.clear(); }
  void addToHistory(llvm::StringRef input);

private:
  bool readMore(llvm::StringRef prompt);
  bool readRaw();

  std::optional<Editor> editor_;
  std::deque<std::string> waiting_;
  /// The start of a line whose end has not come yet.
  std::string partial_;
};

} // namespace sheer::repl
