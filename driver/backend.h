// The stages from checked trees to machine code. `run`, `build`, the REPL and the views share them.
#pragma once

#include "codegen/lower/lower.h"
#include "codegen/native/target.h"
#include "driver/output.h"

namespace sheer::driver {

class Backend {
public:
  /// Names of values are only for people, and cost time.
  enum class Names : uint8_t { Kept, Discarded };

  Backend(CodeOptions options, Names names);

  /// Makes `module()`. `lowering` calls one of the functions of lower.h.
  llvm::Error lower(llvm::StringRef name,
                    llvm::function_ref<lower::Lowered(llvm::Module&, lower::Options)> lowering);
  llvm::Error optimise();
  /// Reports each C function that the program calls and that no library has.
  void checkExterns(Diagnostics& diagnostics) const;
  std::string emit(llvm::CodeGenFileType type) { return native::emit(*module_, *machine_, type); }

  /// These print just `functions`, and leave the module of no other use.
  void printIr(llvm::ArrayRef<typed::Function*> functions, llvm::raw_ostream& out);
  void printAssembly(llvm::ArrayRef<typed::Function*> functions, llvm::raw_ostream& out);

  llvm::Module& module() { return *module_; }
  const lower::Lowered& lowered() const { return lowered_; }

private:
  std::vector<std::string> symbolsOf(llvm::ArrayRef<typed::Function*> functions) const;

  CodeOptions options_;
  llvm::LLVMContext context_;
  llvm::TargetMachine* machine_ = nullptr;
  std::unique_ptr<llvm::Module> module_;
  lower::Lowered lowered_;
};

} // namespace sheer::driver
