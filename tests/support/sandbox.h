// Runs `sheer` as a user would: from a shell, in an empty folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringRef.h>

#include <filesystem>
#include <string>
#include <vector>

namespace sheer::test {

using Path = std::filesystem::path;
using testing::HasSubstr;
using testing::Not;

inline Path sourcePath(const Path& relative) {
  return SHEER_SOURCE_DIR / relative;
}

std::string readFile(const Path& path);
void writeFile(const Path& path, llvm::StringRef contents);
std::vector<llvm::StringRef> linesOf(llvm::StringRef text);
/// The files under `folder` of the project that have `extension`, in order.
std::vector<Path> filesIn(const Path& folder, llvm::StringRef extension);
/// A name for the test of a file, in the letters that GoogleTest allows.
std::string testName(llvm::StringRef text);

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

class Sandbox {
public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// `sheer` and LLVM's tools are on the PATH, and `$EXAMPLES` is the folder of examples.
  Outcome shell(const std::string& command, llvm::StringRef input = "") const;
  /// The output of a command that has to succeed, and print no error.
  std::string output(const std::string& command, llvm::StringRef input = "") const;

  Path path(const Path& name) const { return folder_ / "work" / name; }
  void write(const Path& name, llvm::StringRef contents) const { writeFile(path(name), contents); }
  std::string read(const Path& name) const { return readFile(path(name)); }

private:
  Path folder_;
};

/// A fixture for tests of the command line.
class SandboxTest : public testing::Test, protected Sandbox {};

} // namespace sheer::test
