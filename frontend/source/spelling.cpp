#include "frontend/source/spelling.h"

#include <climits>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace sheer {
namespace {

/// Two letters that have changed places are one slip, not two.
unsigned slipsBetween(llvm::StringRef name, llvm::StringRef candidate, unsigned most) {
  unsigned distance =
      name.edit_distance_insensitive(candidate, /*AllowReplacements=*/true, most + 1);
  return distance == 2 && std::ranges::is_permutation(name, candidate) ? 1 : distance;
}

} // namespace

bool isInName(char byte) {
  return llvm::isAlnum(byte) || !llvm::isASCII(byte) || byte == '_';
}

llvm::StringRef lastWordOf(llvm::StringRef text) {
  auto backwards = llvm::reverse(text);
  return text.take_back(llvm::find_if_not(backwards, isInName) - backwards.begin());
}

llvm::StringRef closestSpelling(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates) {
  llvm::StringRef closest;
  unsigned fewest = UINT_MAX;
  for (llvm::StringRef candidate : candidates) {
    unsigned most = std::max(name.size(), candidate.size()) / 4;
    if (unsigned slips = slipsBetween(name, candidate, most);
        slips <= most && slips < fewest && candidate != name) {
      fewest = slips;
      closest = candidate;
    }
  }
  return closest;
}

} // namespace sheer
