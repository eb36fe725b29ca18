// The stages of the compiler, in order. Every command goes through this one class.
//
//   source -> syntax -> check -> ownership -> lower -> optimise -> object -> jit | link
#pragma once

#include "codegen/lower/lower.h"
#include "codegen/native/target.h"
#include "driver/output.h"

namespace sheer::driver {

class Pipeline {
public:
  explicit Pipeline(const Request& request);

  llvm::Expected<SourceFile> read() const;
  /// Reads, parses and checks the program.
  llvm::Expected<ownership::CheckedProgram> check();
  /// Leaves optimised IR in `module()`. `lowering` is one of the functions of lower.h.
  llvm::Error compile(const ownership::CheckedProgram& program,
                      decltype(lower::lowerProgram)* lowering);
  /// Reports each C function that the program calls and that no library has.
  llvm::Error checkExterns();
  std::string emit(llvm::CodeGenFileType type) { return native::emit(*module_, *machine_, type); }

  /// Prints the errors so far, and fails if there are any.
  llvm::Error checkpoint();
  /// Writes a result, unless that would overwrite a source file.
  llvm::Error write(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable = false) const;

  llvm::Module& module() { return *module_; }
  const lower::Lowered& lowered() const { return lowered_; }

  const Request& request;
  Diagnostics diagnostics;

private:
  Checker checker_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::TargetMachine> machine_;
  std::unique_ptr<llvm::Module> module_;
  lower::Lowered lowered_;
};

} // namespace sheer::driver
