#include "codegen/jit/jit.h"

#include <llvm/ExecutionEngine/Orc/EPCDynamicLibrarySearchGenerator.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <dlfcn.h>

namespace sheer {

namespace orc = llvm::orc;

struct Jit::Orc {
  orc::ExecutionSession session{llvm::cantFail(orc::SelfExecutorProcessControl::Create(
      nullptr, std::make_unique<orc::InPlaceTaskDispatcher>()))};
  orc::ObjectLinkingLayer linker{session};
  orc::JITDylib& program = session.createBareJITDylib("program");
};

Jit::Jit() : orc_(std::make_unique<Orc>()) {
  orc_->program.addGenerator(
      llvm::cantFail(orc::EPCDynamicLibrarySearchGenerator::GetForTargetProcess(orc_->session)));
}

Jit::~Jit() {
  llvm::consumeError(orc_->session.endSession());
}

llvm::Error Jit::add(llvm::StringRef object) {
  return orc_->linker.add(orc_->program, llvm::MemoryBuffer::getMemBufferCopy(object));
}

llvm::Expected<void*> Jit::find(llvm::StringRef symbol) {
  llvm::Expected<orc::ExecutorSymbolDef> found = orc_->session.lookup({&orc_->program}, symbol);
  if (!found)
    return found.takeError();
  return found->getAddress().toPtr<void*>();
}

bool Jit::hasHostSymbol(llvm::StringRef symbol) {
  return dlsym(RTLD_DEFAULT, symbol.str().c_str()) != nullptr;
}

} // namespace sheer
