#include "inspect/diff.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Transforms/Utils/LongestCommonSequence.h>

namespace sheer::inspect {
namespace {

constexpr size_t context = 2;

/// All lines of both, each with its mark.
Lines merge(const Lines& before, const Lines& after) {
  auto numbered = [](const Lines& lines) {
    std::vector<std::pair<size_t, llvm::StringRef>> result;
    for (auto [number, line] : llvm::enumerate(lines))
      result.emplace_back(number, line);
    return result;
  };
  std::vector<std::pair<size_t, size_t>> common{{before.size(), after.size()}};
  llvm::longestCommonSequence<size_t, llvm::StringRef,
                              llvm::ArrayRef<std::pair<size_t, llvm::StringRef>>>(
      numbered(before), numbered(after), std::equal_to(),
      [&](size_t old, size_t now) { common.emplace_back(old, now); });
  llvm::sort(common);

  Lines merged;
  size_t old = 0;
  size_t now = 0;
  for (auto [nextOld, nextNow] : common) {
    for (; old < nextOld; ++old)
      merged.push_back("- " + before[old]);
    for (; now < nextNow; ++now)
      merged.push_back("+ " + after[now]);
    if (now < after.size())
      merged.push_back("  " + after[now]);
    ++old;
    ++now;
  }
  return merged;
}

} // namespace

Lines diff(const Lines& before, const Lines& after) {
  Lines merged = merge(before, after);
  Lines shown;
  bool hasSkipped = false;
  for (auto [index, line] : llvm::enumerate(merged)) {
    size_t first = index - std::min(index, context);
    auto around = llvm::ArrayRef(merged).drop_front(first).take_front(index - first + context + 1);
    bool isNearChange =
        llvm::any_of(around, [](const std::string& other) { return !other.starts_with(' '); });
    if (isNearChange && hasSkipped && !shown.empty())
      shown.emplace_back("...");
    if (isNearChange)
      shown.push_back(line);
    hasSkipped = !isNearChange;
  }
  return shown;
}

} // namespace sheer::inspect
