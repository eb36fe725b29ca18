#include "codegen/jit/jit.h"

#include "codegen/jit/perf_map.h"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/Debugging/ELFDebugObjectPlugin.h>
#include <llvm/ExecutionEngine/Orc/EPCDynamicLibrarySearchGenerator.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <dlfcn.h>
#include <gnu/lib-names.h>

namespace sheer {

namespace orc = llvm::orc;

namespace {

namespace jitlink = llvm::jitlink;

auto absolute(orc::ExecutionSession& session, llvm::StringRef symbol, void* address) {
  return orc::absoluteSymbols(
      {{session.intern(symbol),
        {orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported}}});
}

/// Packs objects into memory that somebody else owns, and never frees it.
class BorrowedMemory : public jitlink::JITLinkMemoryManager {
public:
  explicit BorrowedMemory(Jit::Allocator allocator) : allocator_(std::move(allocator)) {}

  void allocate(const jitlink::JITLinkDylib* /*library*/, jitlink::LinkGraph& graph,
                OnAllocatedFunction done) override {
    jitlink::BasicLayout layout(graph);
    for (auto& [kind, segment] : layout.segments()) {
      if (llvm::Error error =
              allocator_(segment.ContentSize + segment.ZeroFillSize, segment.Alignment.value())
                  .moveInto(segment.WorkingMem))
        return done(std::move(error));
      segment.Addr = orc::ExecutorAddr::fromPtr(segment.WorkingMem);
    }
    if (llvm::Error error = layout.apply())
      return done(std::move(error));
    done(std::make_unique<InPlace>());
  }

  void deallocate(std::vector<FinalizedAlloc> allocations, OnDeallocatedFunction done) override {
    for (FinalizedAlloc& allocation : allocations)
      allocation.release();
    done(llvm::Error::success());
  }

private:
  /// The object was linked where it will run, so nothing is left to do.
  struct InPlace : InFlightAlloc {
    void finalize(OnFinalizedFunction done) override { done(FinalizedAlloc(orc::ExecutorAddr())); }
    void abandon(OnAbandonedFunction done) override { done(llvm::Error::success()); }
  };

  Jit::Allocator allocator_;
};

} // namespace

struct Jit::Orc {
  std::optional<BorrowedMemory> memory;
  orc::ExecutionSession session{llvm::cantFail(orc::SelfExecutorProcessControl::Create(
      nullptr, std::make_unique<orc::InPlaceTaskDispatcher>()))};
  orc::ObjectLinkingLayer linker{session, memory ? *memory
                                                 : session.getExecutorProcessControl().getMemMgr()};
  orc::JITDylib& program = session.createBareJITDylib("program");
};

Jit::Jit(Allocator allocator)
    : orc_(new Orc{allocator ? std::make_optional<BorrowedMemory>(std::move(allocator))
                             : std::nullopt}) {
  orc_->program.addGenerator(
      llvm::cantFail(orc::EPCDynamicLibrarySearchGenerator::GetForTargetProcess(orc_->session)));
  // libc has it in an archive, so it is not a symbol of the process.
  orc::JITDylib& extras = orc_->session.createBareJITDylib("libc_nonshared");
  llvm::cantFail(
      extras.define(absolute(orc_->session, "atexit", reinterpret_cast<void*>(&atexit))));
  orc_->program.addToLinkOrder(extras);
}

Jit::~Jit() {
  llvm::consumeError(orc_->session.endSession());
}

llvm::Error Jit::showToDebuggers() {
  llvm::Error error = llvm::Error::success();
  orc_->linker.addPlugin(std::make_shared<orc::ELFDebugObjectPlugin>(
      orc_->session, /*RequireDebugSections=*/false, /*AutoRegisterCode=*/true, error));
  return error;
}

void Jit::showToProfilers() {
  orc_->linker.addPlugin(makePerfMapPlugin());
}

llvm::Error Jit::add(llvm::StringRef object) {
  return orc_->linker.add(orc_->program, llvm::MemoryBuffer::getMemBufferCopy(object));
}

void Jit::define(llvm::StringRef symbol, void* address) {
  llvm::cantFail(orc_->program.define(absolute(orc_->session, symbol, address)));
}

llvm::Expected<void*> Jit::find(llvm::StringRef symbol) {
  llvm::Expected<orc::ExecutorSymbolDef> found = orc_->session.lookup({&orc_->program}, symbol);
  if (!found)
    return found.takeError();
  return found->getAddress().toPtr<void*>();
}

void Jit::loadArithmeticLibrary() {
  dlopen(LIBGCC_S_SO, RTLD_LAZY | RTLD_GLOBAL);
}

bool Jit::hasHostSymbol(llvm::StringRef symbol) {
  return symbol == "atexit" || dlsym(RTLD_DEFAULT, symbol.str().c_str()) != nullptr;
}

} // namespace sheer
