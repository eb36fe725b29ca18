// Compares generated text with files in the repository; `scripts/test --update` rewrites those.

#include "frontend/syntax/parse.h"
#include "tests/support/sandbox.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::test {
namespace {

void expectSnapshot(const Path& file, const std::string& actual) {
  if (getenv("SHEER_UPDATE_SNAPSHOTS"))
    writeFile(file, actual);
  EXPECT_EQ(actual, readFile(file)) << "if the change is meant, run scripts/test --update";
}

class Snapshot : public testing::TestWithParam<Path>, protected Sandbox {};

/// Each `// view: ARGUMENTS` comment is one run of `sheer` on the program.
TEST_P(Snapshot, IsUnchanged) {
  std::string source = readFile(GetParam());
  write("program.shr", source);
  std::string views;
  for (llvm::StringRef line : linesOf(source))
    if (line.consume_front("// view: "))
      views +=
          "$ sheer " + line.str() + "\n" + output("sheer " + line.str() + " program.shr") + "\n";
  ASSERT_NE(views, "");
  expectSnapshot(Path(GetParam()).replace_extension(".txt"), views);
}

INSTANTIATE_TEST_SUITE_P(, Snapshot, testing::ValuesIn(filesIn("tests/snapshots", ".shr")),
                         [](const auto& info) { return testName(info.param.stem().string()); });

/// The row of the library reference for what is declared on the line of `name`.
std::string rowFor(Span name) {
  llvm::StringRef signature = name.file->lineAt(name.begin).trim().rtrim(" {;");
  llvm::StringRef above = name.file->lineAt(name.begin - name.position().column).trim();
  EXPECT_TRUE(above.consume_front("/// ")) << signature.str() << " has no doc comment";
  for (llvm::StringRef prefix : {"pub ", "extern ", "fn "})
    signature.consume_front(prefix);
  return "| `" + signature.split(" = ").first.str() + "` | " + above.str() + " |\n";
}

std::string tableOf(const std::string& title, const std::string& rows) {
  return rows.empty() ? "" : "\n" + title + "| Signature | Does |\n|---|---|\n" + rows;
}

std::string describeModule(const std::string& path) {
  Diagnostics diagnostics;
  SourceFile file(path, readFile(sourcePath("stdlib/" + path + ".shr")));
  std::unique_ptr<ast::File> tree = syntax::parse(file, diagnostics);
  std::string functions;
  std::string methods;
  for (const ast::Item& item : tree->items) {
    if (const auto* function = item.as<ast::Function>(); function && item.isPublic)
      functions += rowFor(function->name);
    if (const auto* constant = item.as<ast::Const>(); constant && item.isPublic)
      functions += rowFor(constant->name);
    const auto* impl = item.as<ast::Impl>();
    if (!impl || file.text().contains("\nstruct " + impl->type->span.text().split('[').first.str() +
                                      (impl->generics.empty() ? " " : "[")))
      continue;
    std::string rows;
    for (const ast::Function& method : impl->methods)
      rows += rowFor(method.name);
    methods += tableOf("Methods of `" + impl->type->span.text().str() + "`:\n\n", rows);
  }
  return tableOf("", functions) + methods;
}

TEST(LibraryReference, IsASnapshotOfTheDocComments) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> sections{
      {"Prelude", {"core/prelude"}},
      {"Integers", {"core/integer"}},
      {"Floats", {"core/float"}},
      {"`char` and `u8`, which know only ASCII", {"core/ascii"}},
      {"Strings", {"core/str"}},
      {"Arrays, fixed and growable", {"core/array"}},
      {"Sorting, of both kinds of array", {"core/sort"}},
      {"Growable arrays", {"core/growable"}},
      {"Maps", {"core/map"}},
      {"`import math;`", {"math"}},
      {"`import collections;`", {"collections"}},
      {"`import fs;`", {"fs"}},
      {"`import time;`", {"time"}},
      {"`import random;`", {"random"}}};
  Path page = sourcePath("docs/library.md");
  std::string text = readFile(page);
  text.resize(text.find("-->\n") + 4);
  size_t modules = 0;
  for (const auto& [title, paths] : sections) {
    text += "\n## " + title + "\n";
    for (const std::string& path : paths)
      text += describeModule(path);
    modules += paths.size();
  }
  EXPECT_EQ(modules, filesIn("stdlib", ".shr").size());
  expectSnapshot(page, text);
}

} // namespace
} // namespace sheer::test
