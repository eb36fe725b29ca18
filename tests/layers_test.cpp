// Each folder may include only what docs/architecture.md allows it to.

#include "tests/support/sandbox.h"

#include <llvm/ADT/STLExtras.h>

namespace sheer::test {
namespace {

struct Layer {
  std::string folder;
  /// The starts of the includes that it may have, besides its own folder and the C++ library.
  std::vector<llvm::StringRef> allowed;
};

std::vector<Layer> layers() {
  return {
      {"frontend/source", {"llvm/ADT/", "llvm/Support/"}},
      {"frontend/syntax", {"llvm/ADT/", "llvm/Support/", "frontend/source/", "Sheer"}},
      {"frontend/check",
       {"llvm/ADT/", "llvm/Support/", "frontend/source/", "frontend/syntax/ast.h",
        "frontend/syntax/literals.h", "frontend/syntax/parse.h"}},
      {"frontend/ownership", {"llvm/ADT/", "llvm/Support/", "frontend/source/", "frontend/check/"}},
      {"frontend/session",
       {"llvm/ADT/", "frontend/check/", "frontend/ownership/ownership.h",
        "frontend/syntax/parse.h"}},
      {"stdlib/runtime", {"fmt/", "fast_float/"}},
      {"codegen/lower",
       {"llvm/", "frontend/check/tree.h", "frontend/check/type.h", "frontend/ownership/ownership.h",
        "frontend/source/stages.h", "stdlib/runtime/", "codegen/attributes.h"}},
      {"codegen/import", {"llvm/", "frontend/source/"}},
      {"codegen/optimise", {"llvm/", "codegen/attributes.h", "stdlib/"}},
      {"codegen/native", {"llvm", "lld/", "stdlib/embedded.h"}},
      {"codegen/jit", {"llvm/"}},
      {"editor",
       {"llvm/ADT/", "llvm/Support/", "frontend/source/", "frontend/syntax/parse.h",
        "frontend/check/reader.h", "frontend/ownership/ownership.h"}},
      {"lift", {"llvm/"}},
      {"inspect",
       {"llvm/", "codegen/import/", "codegen/attributes.h", "stdlib/runtime/runtime.h",
        "codegen/native/", "codegen/optimise/", "frontend/source/", "frontend/check/tree.h",
        "stdlib/embedded.h", "frontend/ownership/ownership.h", "frontend/syntax/parse.h"}}};
}

bool isAllowed(llvm::StringRef header, const Layer& layer) {
  bool isSystem =
      (!header.contains('/') && !header.starts_with("Sheer") && !header.starts_with("antlr")) ||
      header.starts_with("sys/") || header.starts_with("gnu/");
  return isSystem || header.starts_with(layer.folder + "/") ||
         llvm::any_of(layer.allowed,
                      [&](llvm::StringRef start) { return header.starts_with(start); });
}

TEST(Layers, IncludeOnlyWhatIsBelowThem) {
  for (const Layer& layer : layers()) {
    std::vector<Path> files = filesIn(layer.folder, ".cpp");
    llvm::append_range(files, filesIn(layer.folder, ".h"));
    EXPECT_FALSE(files.empty()) << layer.folder;
    for (const Path& file : files) {
      std::string source = readFile(file);
      for (llvm::StringRef line : linesOf(source))
        if (line.consume_front("#include "))
          EXPECT_TRUE(isAllowed(line.drop_front().drop_back(), layer))
              << file << " includes " << line.str();
    }
  }
}

} // namespace
} // namespace sheer::test
