#include "bench/tools.h"

#include "bench/large.h"
#include "bench/measure.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fstream>

namespace sheer::bench {
namespace {

namespace json = llvm::json;

std::string message(llvm::StringRef method, json::Object params, bool isRequest = false) {
  json::Object body{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
  if (isRequest)
    body["id"] = 1;
  std::string text = llvm::formatv("{0}", json::Value(std::move(body)));
  return "Content-Length: " + std::to_string(text.size()) + "\r\n\r\n" + text;
}

/// Opens `path`, and then changes it `count` times, each time with `line` in its middle.
Job session(const std::string& path, const std::string& line, int count) {
  std::string text = (*llvm::MemoryBuffer::getFile(path))->getBuffer().str();
  text.insert(text.find("  for ", text.size() / 2), line);
  json::Object document{
      {"uri", "file://" + path}, {"languageId", "sheer"}, {"version", 1}, {"text", text}};
  std::string input = scratchFile("session" + std::to_string(count));
  std::ofstream out(input);
  out << message("initialize", {}, true)
      << message("textDocument/didOpen", json::Object{{"textDocument", json::Object(document)}});
  document.erase("text");
  for (int change = 0; change < count; ++change)
    out << message(
        "textDocument/didChange",
        json::Object{{"textDocument", json::Object(document)},
                     {"contentChanges", json::Array{json::Object{{"text", text += ' '}}}}});
  out << message("shutdown", {}, true) << message("exit", {});
  return {{{SHEER, "lsp"}}, input};
}

void compareOnBinary(const std::string& name, const std::string& source) {
  std::string binary = scratchFile("binary");
  // Without inlining, each of the small functions is still there to be lifted.
  measure({{{{"clang-22", "-std=c23", "-O2", "-fno-inline", source, "-o", binary, "-lm"}}}}, 1);
  auto compile = [&](const char* compiler) {
    return Job{
        {{compiler, "-std=c23", "-O2", "-fno-inline", source, "-o", scratchFile("again"), "-lm"}}};
  };
  std::vector<Measurement> took = measure({{{{"llvm-objdump-22", "-d", binary}}},
                                           {{{SHEER, "disasm", binary}}},
                                           compile("gcc"),
                                           compile("clang-22"),
                                           {{{SHEER, "lift", binary}}}},
                                          3);
  double compiling = std::min(took[2].milliseconds, took[3].milliseconds);
  print("| {0} | {1:f0} | {2:f0} | {3:f1}x | {4:f0} | {5:f0} | {6:f1}x |", name,
        took[0].milliseconds, took[1].milliseconds, took[0].milliseconds / took[1].milliseconds,
        compiling, took[4].milliseconds, compiling / took[4].milliseconds);
}

} // namespace

void languageServer() {
  constexpr int changes = 40;
  std::string stem = writeSmallFunctions(2'000);
  print("| The file has | `clang -fsyntax-only` ms | One change ms | ratio |");
  print("|---|--:|--:|--:|");
  for (auto [what, line] :
       {std::pair{"No error", ""},
        {"Calls of the library", "  \"a b\".words().sort_by_key(|w| [w: 1].len());\n"},
        {"A syntax error", "  total.\n"}}) {
    std::vector<Measurement> took = measure({{{{"clang-22", "-fsyntax-only", stem + ".c"}}},
                                             session(stem + ".shr", line, 0),
                                             session(stem + ".shr", line, changes)},
                                            7);
    double each = (took[2].milliseconds - took[1].milliseconds) / changes;
    print("| {0} | {1:f1} | {2:f1} | {3:f1}x |", what, took[0].milliseconds, each,
          took[0].milliseconds / each);
  }
}

void binaries() {
  print("| Program | `llvm-objdump` ms | `disasm` ms | ratio | Compiling ms | `lift` ms | ratio |");
  print("|---|--:|--:|--:|--:|--:|--:|");
  for (std::string name : {"fib", "image_filter"})
    compareOnBinary(name, BENCH_DIR "/../tests/lift/programs/" + name + ".c");
  for (int lines : {1'000, 10'000})
    compareOnBinary(std::to_string(lines) + " lines", writeSmallFunctions(lines) + ".c");
}

} // namespace sheer::bench
