// What the compiler itself writes.
#pragma once

#include "driver/command_line.h"
#include "frontend/source/diagnostics.h"

#include <llvm/Support/Error.h>

namespace sheer::driver {

/// A failure that is not at a place in the source.
class Failure : public llvm::ErrorInfo<Failure> {
public:
  /// Without a message, it has been reported already.
  explicit Failure(Status status, std::string message = "")
      : status(status), text(std::move(message)) {}

  void log(llvm::raw_ostream& out) const override { out << text; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  static inline char ID; // NOLINT(readability-identifier-naming): LLVM looks for this name
  Status status;
  std::string text;
};

inline llvm::Error fail(Status status, const llvm::Twine& message = "") {
  return llvm::make_error<Failure>(status, message.str());
}

/// Prints `error`, if there is one, and gives the exit status for it.
Status report(llvm::Error error);

/// Colour is used if `wanted`, or else on a terminal without NO_COLOR.
void chooseColour(std::optional<bool> wanted);
/// Whether a result that goes to `path` is to be in colour.
bool isOutputColoured(llvm::StringRef path);

/// All that `print` writes.
inline std::string captured(llvm::function_ref<void(llvm::raw_ostream&)> print,
                            bool usesColour = false) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out.enable_colors(usesColour);
  print(out);
  return text;
}

/// Writes to `path`, or to standard output if that is empty or `-`. A file is replaced whole, or
/// not at all.
llvm::Error writeOutput(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable = false);

} // namespace sheer::driver
