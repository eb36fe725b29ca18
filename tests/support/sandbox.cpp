#include "tests/support/sandbox.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <fstream>
#include <sstream>

namespace sheer::test {

std::string readFile(const Path& path) {
  std::stringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

void writeFile(const Path& path, llvm::StringRef contents) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << std::string_view(contents);
}

std::vector<llvm::StringRef> linesOf(llvm::StringRef text) {
  std::vector<llvm::StringRef> lines;
  for (; !text.empty(); text = text.split('\n').second)
    lines.push_back(text.split('\n').first);
  return lines;
}

std::vector<Path> filesIn(const Path& folder, llvm::StringRef extension) {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(folder)))
    if (entry.is_regular_file() && entry.path().extension() == extension.str())
      files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

std::string testName(llvm::StringRef text) {
  std::string name = text.str();
  std::ranges::replace_if(name, std::not_fn(llvm::isAlnum), '_');
  return name;
}

Sandbox::Sandbox() {
  llvm::SmallString<128> folder;
  EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("sheer-test", folder));
  folder_ = folder.c_str();
  std::filesystem::create_directory(path(""));
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Outcome Sandbox::shell(const std::string& command, llvm::StringRef input) const {
  writeFile(folder_ / "in", input);
  std::string script = "cd '" + path("").string() + "'; exec <../in >../out 2>../err\n" +
                       "export PATH='" SHEER_BINARY_DIR ":" LLVM_TOOLS_DIR "':$PATH\n" +
                       "EXAMPLES='" + sourcePath("examples").string() + "'\nset -o pipefail\n" +
                       command;
  int status = llvm::sys::ExecuteAndWait("/bin/bash", {"bash", "-c", script});
  return {status, readFile(folder_ / "out"), readFile(folder_ / "err")};
}

std::string Sandbox::output(const std::string& command, llvm::StringRef input) const {
  Outcome outcome = shell(command, input);
  EXPECT_EQ(outcome.status, 0) << command;
  EXPECT_EQ(outcome.err, "") << command;
  return outcome.out;
}

} // namespace sheer::test
