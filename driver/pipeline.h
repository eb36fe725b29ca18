// The stages of the compiler, in order, for the commands that work on a whole program.
//
//   source -> syntax -> check -> ownership -> lower -> optimise -> object -> jit | link
#pragma once

#include "driver/backend.h"

namespace sheer::driver {

class Pipeline {
public:
  explicit Pipeline(const Request& request);

  llvm::Expected<SourceFile> read() const;
  /// Reads, parses and checks the program.
  llvm::Expected<ownership::CheckedProgram> check();
  /// Leaves optimised IR in `backend`. `lowering` is one of the functions of lower.h.
  llvm::Error compile(const ownership::CheckedProgram& program,
                      decltype(lower::lowerProgram)* lowering);
  /// The object file of a program that is to be linked against libc and libm alone.
  llvm::Expected<std::string> emitForLinking();

  /// Prints the errors so far, and fails if there are any.
  llvm::Error checkpoint();
  /// Writes a result, unless that would overwrite a source file.
  llvm::Error write(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable = false) const;

  const Request& request;
  Diagnostics diagnostics;
  Backend backend;

private:
  Checker checker_;
};

} // namespace sheer::driver
