// Editing a line at a terminal, with libedit. LLVM has a wrapper for that, but it puts each line
// into the history by itself, and an input of several lines should be one entry.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <functional>
#include <histedit.h>
#include <optional>
#include <string>
#include <vector>

namespace sheer::repl {

class Editor {
public:
  /// The words that could finish the last word of `line`, which starts at `wordStart`; in order.
  using Completer =
      std::function<std::vector<std::string>(llvm::StringRef line, size_t& wordStart)>;

  explicit Editor(Completer completer);
  ~Editor();
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  /// One line, or the several of an entry of the history, without the last line break. Nothing at
  /// the end of input, or after Ctrl-C.
  std::optional<std::string> read(llvm::StringRef prompt);
  void addToHistory(llvm::StringRef input);

private:
  static Editor& owning(EditLine* editLine);
  unsigned char complete();

  Completer completer_;
  std::string prompt_;
  std::string historyPath_;
  FILE* screen_;
  History* history_;
  EditLine* editLine_;
};

/// Whether there is something to read on standard input within that time; -1 waits without end.
bool hasArrived(int milliseconds);

} // namespace sheer::repl
