#include "codegen/jit/perf_map.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

#include <unistd.h>

namespace sheer {
namespace {

namespace orc = llvm::orc;
namespace jitlink = llvm::jitlink;

class PerfMap : public orc::ObjectLinkingLayer::Plugin {
public:
  PerfMap() {
    // Others can write to /tmp, so a file or a link that is there already is never opened.
    std::string path = "/tmp/perf-" + std::to_string(getpid()) + ".map";
    std::ignore = llvm::sys::fs::remove(path);
    std::error_code error;
    file_.emplace(path, error, llvm::sys::fs::CD_CreateNew);
    if (error)
      file_.reset();
  }

  void modifyPassConfig(orc::MaterializationResponsibility& /*owner*/,
                        jitlink::LinkGraph& /*graph*/,
                        jitlink::PassConfiguration& passes) override {
    // The name of an internal function would be dropped, since no relocation needs it.
    passes.PrePrunePasses.emplace_back(jitlink::markAllSymbolsLive);
    passes.PostAllocationPasses.emplace_back([this](jitlink::LinkGraph& graph) {
      if (file_)
        list(graph, *file_);
      return llvm::Error::success();
    });
  }

  llvm::Error notifyFailed(orc::MaterializationResponsibility& /*owner*/) override {
    return llvm::Error::success();
  }
  llvm::Error notifyRemovingResources(orc::JITDylib& /*library*/,
                                      orc::ResourceKey /*key*/) override {
    return llvm::Error::success();
  }
  void notifyTransferringResources(orc::JITDylib& /*library*/, orc::ResourceKey /*to*/,
                                   orc::ResourceKey /*from*/) override {}

private:
  static void list(jitlink::LinkGraph& graph, llvm::raw_fd_ostream& out) {
    for (const jitlink::Symbol* symbol : graph.defined_symbols())
      if (symbol->isCallable() && symbol->hasName())
        out << llvm::formatv("{0:x-} {1:x-} {2}\n", symbol->getAddress().getValue(),
                             symbol->getSize(), *symbol->getName());
    out.flush();
    out.clear_error(); // the program can run without it
  }

  std::optional<llvm::raw_fd_ostream> file_;
};

} // namespace

std::shared_ptr<orc::ObjectLinkingLayer::Plugin> makePerfMapPlugin() {
  return std::make_shared<PerfMap>();
}

} // namespace sheer
