// The stages from checked trees, or from a file of IR, to machine code. `run`, `build`, the REPL
// and the views share them.
#pragma once

#include "codegen/import/read_ir.h"
#include "codegen/lower/lower.h"
#include "codegen/native/target.h"
#include "driver/output.h"
#include "inspect/subject.h"

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace sheer::driver {

class Backend {
public:
  /// Names of values are only for people, and cost time.
  enum class Names : uint8_t { Kept, Discarded };
  using Lowering = llvm::function_ref<lower::Lowered(llvm::Module&, lower::Options)>;

  Backend(CodeOptions options, Names names);

  // One of these three makes the module.
  llvm::Error lower(llvm::StringRef name, Lowering lowering);
  /// Fails without a message if it has added errors to `diagnostics`.
  llvm::Error import(const SourceFile& file, Diagnostics& diagnostics, bool wantsLines);

  /// Takes a module that was made in `context()`, from `file`.
  llvm::Error adopt(std::unique_ptr<llvm::Module> module, const SourceFile& file);
  llvm::LLVMContext& context() { return context_; }

  llvm::Error optimise(llvm::PassInstrumentationCallbacks* callbacks = nullptr) const;
  /// Reports each C function or variable that the program uses and that no library has.
  void checkExterns(Diagnostics& diagnostics) const;
  std::string emit(llvm::CodeGenFileType type) const;

  /// The objects of a whole program.
  std::vector<std::string> emitObjects() const;

  /// For the views: these functions of a lowered module, or these symbols of an imported one.
  inspect::Subject subject(llvm::ArrayRef<const typed::Function*> functions);
  inspect::Subject subject(std::vector<std::string> symbols, const SourceFile& file);

  llvm::Module& module() const { return imported_ ? *imported_->module : *module_; }
  /// Null if IR was imported for a target that this LLVM does not have.
  llvm::TargetMachine* machine() const;
  const lower::Lowered& lowered() const { return lowered_; }

private:
  llvm::Error chooseMachine(const llvm::Triple& triple);

  CodeOptions options_;
  llvm::LLVMContext context_;
  llvm::Triple triple_;
  std::unique_ptr<llvm::Module> module_;
  lower::Lowered lowered_;
  std::optional<import::ImportedIr> imported_;
  /// The source that imported IR was compiled from, if its debug information says where that is.
  std::optional<SourceFile> original_;
};

} // namespace sheer::driver
