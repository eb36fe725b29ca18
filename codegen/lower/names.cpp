#include "codegen/lower/names.h"

#include <llvm/ADT/StringMap.h>

namespace sheer::lower {

void numberNames(llvm::Function& function) {
  if (function.getContext().shouldDiscardValueNames())
    return;
  std::vector<std::pair<llvm::Value*, std::string>> stems;
  auto take = [&](llvm::Value& value) {
    if (value.hasName())
      stems.emplace_back(&value, value.getName().rsplit('.').first);
    value.setName("");
  };
  llvm::for_each(function.args(), take);
  for (llvm::BasicBlock& block : function) {
    take(block);
    llvm::for_each(block, take);
  }

  llvm::StringMap<unsigned> counts;
  for (const auto& [value, stem] : stems) {
    unsigned count = counts[stem]++;
    value->setName(count == 0 ? stem : stem + "." + std::to_string(count));
  }
}

} // namespace sheer::lower
