// The stages of the compiler, in order, for the commands that work on a whole program.
//
//   source -> syntax -> check -> ownership -> lower -> optimise -> object -> jit | link
//   .ll or .bc ----------------------------> import -^
//   an executable or an object -------------> lift -^
#pragma once

#include "driver/backend.h"
#include "lift/lift.h"

namespace sheer::driver {

/// A module, not yet optimised, and the functions in it that the user wants to see.
struct Compilation {
  std::unique_ptr<Backend> backend;
  inspect::Subject subject;
};

/// Whether `--only` lets the function `symbol` be shown.
bool isChosen(const Request& request, llvm::StringRef symbol);

class Pipeline {
public:
  enum class Use : uint8_t {
    Running,
    Testing,
    /// The `export`s, for a C program.
    Library,
    /// Every function, called or not.
    Viewing,
    /// The same, with the line of each instruction even if the input is IR.
    ViewingLines,
    /// As for running, but with names, and with the chosen functions kept apart.
    Tracing,
  };

  explicit Pipeline(const Request& request);

  /// Reads the input.
  llvm::Error open();
  const SourceFile& file() const { return *file_; }
  /// A binary counts as IR, which it is lifted to.
  bool isIr() const { return isIr_; }
  /// Null unless the input is one.
  const lift::Binary* binary() const { return binary_.get(); }
  llvm::StringRef mainSymbol(const CodeOptions& options) const {
    return isIr_ ? "main" : options.mainSymbol;
  }

  /// For Sheer source: parses and checks it, once. Gives the functions or tests that `--only`
  /// picks.
  llvm::Expected<std::vector<typed::Function*>> check();
  /// Makes a new module, from either kind of input.
  llvm::Expected<Compilation> lower(Use use, const CodeOptions& options);
  /// The same, and optimises it.
  llvm::Expected<Compilation> compile(Use use, const CodeOptions& options);
  /// After `check`; null for IR.
  const Program* program() const { return program_ ? &*program_ : nullptr; }
  /// The object files of a program that is to be linked.
  using Objects = llvm::Expected<std::vector<std::string>>;
  Objects emitForLinking(Backend& backend);
  /// The same, from the start.
  Objects compileForLinking(Use use);

  /// Prints the errors and notes so far, and fails if there are errors.
  llvm::Error checkpoint();
  /// Writes a result, unless that would overwrite a source file.
  llvm::Error write(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable = false) const;

  const Request& request;
  Diagnostics diagnostics;

private:
  llvm::Error lowerSource(Use use, Compilation& compilation);
  llvm::Error importIr(Use use, Compilation& compilation);
  llvm::Error liftBinary(Compilation& compilation);

  std::unique_ptr<SourceFile> file_;
  std::unique_ptr<lift::Binary> binary_;
  /// Its machine code, which the views show as the source.
  std::optional<SourceFile> listing_;
  llvm::StringMap<inspect::MachineGraph> machineCode_;
  bool isIr_ = false;
  bool hasShownNotes_ = false;
  Checker checker_;
  std::optional<ownership::CheckedProgram> program_;
};

} // namespace sheer::driver
