// What the addresses of a binary become: functions, imports, and places in its data.
//
// Machine code freely points past the end of one variable, and so into the next. So all constants
// stay together as they were, in one global, and all variables in another. A name is an alias.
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
  /// Holds the lowest address in use on the stack for frames whose size changes.
  llvm::GlobalVariable* dynamicStackTop();
  /// Gives the data its contents, and lists the constructors.
  void finish();

private:
  struct Region {
    const char* name;
    uint64_t start = UINT64_MAX;
    uint64_t end = 0;
    llvm::GlobalVariable* global = nullptr;
  };

  std::string freeName(llvm::StringRef wanted) const;
  llvm::Constant* inRegion(uint64_t address);
  llvm::Constant* named(const std::string& name, uint64_t address, uint64_t size);
  llvm::Constant* contentsOf(const Region& region);
  void addInitialisers();

  const Program& program_;
  const Binary& binary_;
  llvm::Module& module_;
  llvm::LLVMContext& context_;
  const bool isWhole_;
  llvm::TargetLibraryInfoImpl libc_;
  std::array<Region, 2> regions_{{{"constants"}, {"variables"}}};
  std::map<uint64_t, llvm::Constant*> known_;
  llvm::DenseSet<llvm::GlobalValue*> imports_;
  llvm::GlobalVariable* stackTop_ = nullptr;
};

} // namespace sheer::lift
