// Collects the errors of a run. A stage reports one, goes on with a placeholder, and the pipeline
// stops before the next stage: so a run shows several errors, and none that another one caused.
#pragma once

#include "frontend/source/source_file.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ScopedPrinter.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace sheer {

enum class Message : uint8_t {
#define MESSAGE(name, text, help) name,
#include "frontend/source/messages.def"
};

/// Only an error stops anything.
enum class Severity : uint8_t { Error, Warning, Note };

struct Diagnostic {
  /// A second place that helps to understand the error.
  struct Label {
    Span span;
    std::string text;
  };

  Message message;
  Span span;
  std::string text;
  std::string help;
  std::vector<Label> labels;
  /// For an error in a generic instance: the call in ordinary code that led to it.
  std::optional<Span> cause;
  Severity severity = Severity::Error;
  /// What has to change, such as the variable that needs `var`. Of those with one text and one
  /// culprit only the first is shown, since one change cures them all.
  const void* culprit = nullptr;

  Diagnostic& label(Span where, std::string what) {
    labels.push_back({where, std::move(what)});
    return *this;
  }
};

class Diagnostics {
public:
  /// Reports `message` with `arguments` in its holes. The result is valid until the next report.
  template <typename... Arguments>
  Diagnostic& report(Span span, Message message, const Arguments&... arguments) {
    return add(span, message, {llvm::to_string(arguments)...});
  }

  template <typename... Arguments>
  Diagnostic& warn(Span span, Message message, const Arguments&... arguments) {
    Diagnostic& warning = report(span, message, arguments...);
    warning.severity = Severity::Warning;
    return warning;
  }

  bool hasErrors() const {
    return std::ranges::find(all_, Severity::Error, &Diagnostic::severity) != all_.end();
  }
  void append(const Diagnostics& others) {
    all_.insert(all_.end(), others.all_.begin(), others.all_.end());
  }
  void clear() { all_.clear(); }
  void dropIf(auto test) { std::erase_if(all_, test); }
  size_t count() const { return all_.size(); }
  Diagnostic& last() { return all_.back(); }
  /// The errors that came after the first `skipped`.
  llvm::MutableArrayRef<Diagnostic> since(size_t skipped) {
    return llvm::MutableArrayRef(all_).drop_front(skipped);
  }
  /// Every error once, file by file and from the top down.
  std::vector<Diagnostic> sorted() const;

private:
  Diagnostic& add(Span span, Message message, std::vector<std::string> arguments);

  std::vector<Diagnostic> all_;
};

/// "1 argument", "2 arguments".
std::string counted(size_t count, llvm::StringRef noun);

} // namespace sheer
