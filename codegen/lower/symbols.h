// Makes the functions and globals of a module, and chooses their names. A user's name is kept as it
// is, unless C or LLVM has a meaning for it: then `memcpy` becomes `user.memcpy`.
#pragma once

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>

namespace sheer::lower {

class Symbols {
public:
  explicit Symbols(llvm::Module& module) : module_(module), libc_(module.getTargetTriple()) {}

  /// A function that only this module sees. It may get a suffix, to keep it apart from another.
  llvm::Function* internal(const llvm::Twine& name, llvm::FunctionType* type);
  /// The function that the linker knows by exactly this name.
  llvm::Function* external(llvm::StringRef name, llvm::FunctionType* type);
  /// Lets the linker know `function` as `name`, for which it is also what `external` gives.
  void publish(llvm::Function& function, llvm::StringRef name);
  /// What to call something that the user called `name`.
  std::string forUser(llvm::StringRef name) const;

private:
  llvm::Module& module_;
  llvm::TargetLibraryInfoImpl libc_;
};

} // namespace sheer::lower
