#include "tests/support/expectations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Regex.h>

namespace sheer::test {

Expectations::Expectations(llvm::StringRef source)
    : isTooLargeForValgrind(source.contains("// too large for valgrind")) {
  static const llvm::Regex directive("// (in|args|out|err|status|trap|error):( (.*))?$");
  for (auto [index, line] : llvm::enumerate(linesOf(source))) {
    llvm::SmallVector<llvm::StringRef> groups;
    if (!directive.match(line, &groups))
      continue;
    llvm::StringRef kind = groups[1];
    std::string text = groups[3].str();
    if (kind == "trap" || kind == "error")
      (kind == "trap" ? traps : errors).push_back({static_cast<unsigned>(index + 1), text});
    else if (kind == "status")
      status = std::stoi(text);
    else if (kind == "args")
      arguments = text;
    else
      (kind == "in" ? input : kind == "out" ? out : err) += text + "\n";
  }
}

void Expectations::check(const Outcome& outcome, const std::string& file) const {
  EXPECT_EQ(outcome.out, out);
  if (traps.empty()) {
    // The sanitizer build cannot be kept from adding this.
    static const llvm::Regex refusal(
        "^==[0-9]+==WARNING: AddressSanitizer failed to allocate [^\n]*\n");
    EXPECT_EQ(refusal.sub("", outcome.err), err);
    EXPECT_EQ(outcome.status, status);
    return;
  }
  const auto& [line, text] = traps.front();
  EXPECT_THAT(outcome.err, testing::StartsWith(err + file + ":" + std::to_string(line) + ":"));
  EXPECT_THAT(outcome.err, testing::EndsWith(": runtime error: " + text + "\n"));
  EXPECT_EQ(outcome.status, 101);
}

std::vector<Path> programsIn(const Path& folder) {
  std::vector<Path> files = filesIn(folder, ".shr");
  std::erase_if(files, [](const Path& file) { return readFile(file).starts_with("// imported"); });
  return files;
}

} // namespace sheer::test
