#include "driver/repl/editor.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <clocale>
#include <poll.h>
#include <unistd.h>

namespace sheer::repl {
namespace {

constexpr int historySize = 800;

std::string historyPath() {
  llvm::SmallString<128> path(llvm::sys::Process::GetEnv("XDG_STATE_HOME").value_or(""));
  if (!llvm::sys::path::is_absolute(path) && llvm::sys::path::home_directory(path))
    llvm::sys::path::append(path, ".local", "state");
  llvm::sys::path::append(path, "sheer");
  std::ignore =
      llvm::sys::fs::create_directories(path, /*IgnoreExisting=*/true, llvm::sys::fs::owner_all);
  return (path + "/history").str();
}

History* loadHistory(const std::string& path) {
  History* entries = history_init();
  HistEvent ignored;
  history(entries, &ignored, H_SETSIZE, historySize);
  history(entries, &ignored, H_SETUNIQUE, 1);
  history(entries, &ignored, H_LOAD, path.c_str());
  return entries;
}

std::string commonStart(const std::string& first, const std::string& second) {
  return {first.begin(), std::ranges::mismatch(first, second).in1};
}

} // namespace

bool hasArrived(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, milliseconds) > 0;
}

Editor::Editor(Completer completer)
    : completer_(std::move(completer)), historyPath_(historyPath()),
      // It draws on standard output, unless that is for the values alone.
      screen_(isatty(STDOUT_FILENO) != 0 ? stdout : stderr) {
  // libedit drops what its locale cannot decode, and source is always UTF-8.
  setlocale(LC_CTYPE, "C.UTF-8");
  history_ = loadHistory(historyPath_);
  editLine_ = el_init("sheer", stdin, screen_, stderr);
  auto prompt = [](EditLine* editLine) { return owning(editLine).prompt_.c_str(); };
  auto complete = [](EditLine* editLine, int /*key*/) { return owning(editLine).complete(); };
  el_set(editLine_, EL_CLIENTDATA, this);
  el_set(editLine_, EL_PROMPT, +prompt);
  el_set(editLine_, EL_EDITOR, "emacs");
  el_set(editLine_, EL_HIST, history, history_);
  el_set(editLine_, EL_ADDFN, "complete", "Complete a word", +complete);
  el_set(editLine_, EL_BIND, "\t", "complete", nullptr);
  el_set(editLine_, EL_BIND, "^r", "em-inc-search-prev", nullptr);
  el_set(editLine_, EL_BIND, "^w", "ed-delete-prev-word", nullptr);
  el_set(editLine_, EL_BIND, "\033[3~", "ed-delete-next-char", nullptr);
}

Editor::~Editor() {
  el_end(editLine_);
  history_end(history_);
}

Editor& Editor::owning(EditLine* editLine) {
  Editor* editor = nullptr;
  el_get(editLine, EL_CLIENTDATA, &editor);
  return *editor;
}

std::optional<std::string> Editor::read(llvm::StringRef prompt) {
  prompt_ = prompt;
  int size = 0;
  const char* line = el_gets(editLine_, &size);
  if (!line || size <= 0)
    return std::nullopt;
  return llvm::StringRef(line).rtrim("\r\n").str();
}

void Editor::addToHistory(llvm::StringRef input) {
  if (input.trim().empty())
    return;
  HistEvent ignored;
  history(history_, &ignored, H_ENTER, input.rtrim().str().c_str());
  history(history_, &ignored, H_SAVE, historyPath_.c_str());
}

/// Inserts as much as all candidates have in common, or else lists them. Tells libedit what to do.
unsigned char Editor::complete() {
  const LineInfo* info = el_line(editLine_);
  llvm::StringRef line(info->buffer, info->cursor - info->buffer);
  // A tab that indents, or comes with pasted text, is just a tab.
  if (line.substr(line.rfind('\n') + 1).trim().empty() || hasArrived(0)) {
    el_insertstr(editLine_, "    ");
    return CC_REFRESH;
  }
  size_t wordStart = 0;
  std::vector<std::string> words = completer_(line, wordStart);
  if (words.empty())
    return CC_REFRESH_BEEP;
  std::string rest = commonStart(words.front(), words.back()).substr(line.size() - wordStart);
  if (!rest.empty()) {
    el_insertstr(editLine_, rest.c_str());
  } else if (words.size() > 1) {
    fprintf(screen_, "\n%s\n", llvm::join(words, "  ").c_str());
    el_set(editLine_, EL_REFRESH);
  }
  return CC_REFRESH;
}

} // namespace sheer::repl
