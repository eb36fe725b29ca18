// Any text has to come through the upgrade of old IR, with notes that can be shown.

#include "codegen/import/upgrade.h"
#include "frontend/source/render.h"

using namespace sheer;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  SourceFile file("fuzz.ll", {data, size});
  Diagnostics diagnostics;
  import::upgrade(file, diagnostics);
  renderText(diagnostics, llvm::nulls());
  return 0;
}
