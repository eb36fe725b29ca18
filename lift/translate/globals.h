// What the addresses of a binary become: functions, imports, and places in its data.
//
// Machine code freely points outside one variable, and so into another. So all data stays together
// as it was, in one global, and a name is an alias. If the file does not say which numbers are
// addresses, a constructor copies that global to where the data was, and addresses stay numbers.
#pragma once

#include "lift/translate/signature.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>

namespace sheer::lift {

class Globals {
public:
  /// Without `isWhole`, data is only declared.
  Globals(const Program& program, llvm::Module& module, bool isWhole);

  Signature signatureOf(const Routine& routine) const;
  llvm::Function* function(const Routine& routine);
  llvm::Constant* import(const Symbol& symbol, bool isCalled);
  llvm::Constant* at(uint64_t address);
  /// A pointer that is just this number. A label stays one, for a `switch` to look for.
  llvm::Constant* number(uint64_t address);
  /// Holds the lowest address in use on the stack for frames whose size changes.
  llvm::GlobalVariable* dynamicStackTop();
  /// Gives the data its contents, and lists the constructors.
  void finish();

private:
  std::string freeName(llvm::StringRef wanted) const;
  llvm::Constant* inData(uint64_t address);
  llvm::Constant* named(const std::string& name, uint64_t address, uint64_t size);
  llvm::Constant* contents();
  void addLoader();
  bool staysInPlace() const { return binary_.kind == Binary::Kind::Fixed; }
  void addInitialisers();

  const Program& program_;
  const Binary& binary_;
  llvm::Module& module_;
  llvm::LLVMContext& context_;
  const bool isWhole_;
  llvm::TargetLibraryInfoImpl libc_;
  uint64_t dataStart_ = UINT64_MAX;
  uint64_t dataEnd_ = 0;
  llvm::GlobalVariable* data_ = nullptr;
  std::map<uint64_t, llvm::Constant*> known_;
  llvm::DenseSet<llvm::GlobalValue*> imports_;
  llvm::GlobalVariable* stackTop_ = nullptr;
};

} // namespace sheer::lift
