// Any bytes have to be refused, or be listed and then lifted to IR that LLVM's verifier accepts.

#include "lift/lift.h"
#include "lift/listing.h"

#include <llvm/IR/Verifier.h>

using namespace sheer;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  auto binary = llvm::expectedToOptional(lift::Binary::load({data, size}));
  if (!binary)
    return 0;
  auto all = [](llvm::StringRef /*name*/) { return true; };
  lift::printSections(**binary, llvm::nulls());
  lift::printSymbols(**binary, llvm::nulls());
  lift::printCode(**binary, all, llvm::nulls());
  llvm::LLVMContext context;
  auto lifted = llvm::expectedToOptional(
      lift::lift(**binary, "fuzz", context, {all, /*isRaw=*/true, /*hasLines=*/size % 2 == 0}));
  if (lifted && llvm::verifyModule(*lifted->module, &llvm::errs()))
    std::abort();
  return 0;
}
