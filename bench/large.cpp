#include "bench/large.h"

#include "bench/measure.h"

#include <climits>

#include <fstream>

namespace sheer::bench {
namespace {

/// A program and its twin in C, as they are written. Each starts from the number of its arguments,
/// so that no compiler can run it ahead of time.
struct Twins {
  std::string path = scratchFile("large");
  std::ofstream sheer{path + ".shr"};
  std::ofstream c{path + ".c"};

  Twins() { c << "#include <stdio.h>\n#include <stdlib.h>\n"; }

  std::string finish(const std::string& function) {
    sheer << "println(" << function << "(args().len() + 5));\n";
    c << R"(int main(int argc, char** argv) { printf("%ld\n", )" << function << "(argc + 4)); }\n";
    return path;
  }
};

template <typename... Values>
std::string filled(const char* format, Values... values) {
  return llvm::formatv(/*Validate=*/false, format, values...).str();
}

std::string writeLongFunction(int lines) {
  Twins twins;
  twins.sheer << "fn work(n: int) -> int {\n  var a = n;\n  var b = 1;\n";
  twins.c << "static long work(long n) {\n  long a = n;\n  long b = 1;\n";
  for (int index = 0; index < lines / 7; ++index) {
    std::string step = filled(
        "  a = (a * {0} + b) % 10007;\n  if (a > {1}) {{\n    b = (b + a) / 2;\n  } else {{\n"
        "    b = b - {2} + n;\n  }\n",
        3 + index % 89, index % 9001, index % 13);
    bool hasLoop = index % 16 == 0;
    twins.sheer << step << (hasLoop ? "  for i in 0..n { a += i ^ b; }\n" : "  a ^= b;\n");
    twins.c << step << (hasLoop ? "  for (long i = 0; i < n; i++) a += i ^ b;\n" : "  a ^= b;\n");
  }
  twins.sheer << "  return a + b;\n}\n";
  twins.c << "  return a + b;\n}\n";
  return twins.finish("work");
}

/// Each struct gets its own growable array and its own `larger`: in C from a macro.
std::string writeGenericInstances(int lines) {
  Twins twins;
  twins.sheer << "fn larger[T](a: T, b: T) -> T { return if b.key > a.key { b } else { a }; }\n"
                 "fn f0(n: int) -> int { return n; }\n";
  twins.c << R"(#define GENERICS(T) \
  typedef struct { T* data; long length, capacity; } T##List; \
  static void T##Grow(T##List* list) { \
    list->capacity = list->capacity ? 2 * list->capacity : 4; \
    list->data = realloc(list->data, list->capacity * sizeof(T)); \
    if (!list->data) abort(); \
  } \
  static void T##Push(T##List* list, T item) { \
    if (list->length == list->capacity) T##Grow(list); \
    list->data[list->length++] = item; \
  } \
  static T T##Larger(T a, T b) { return b.key > a.key ? b : a; }
static long f0(long n) { return n; }
)";
  int count = lines / 8;
  for (int index = 1; index <= count; ++index) {
    twins.sheer << filled(R"(struct S{0} {{ key: int, extra: [int; {2}] }
fn f{0}(n: int) -> int {{
  var items: [S{0}];
  for i in 0..n {{ items.push(S{0}(i * {0} % 7, [0; {2}])); }
  var best = items[0];
  for item in items {{ best = larger(best, item); }
  return (best.key + f{1}(n)) % 1000;
}
)",
                          index, index - 1, 1 + index % 4);
    twins.c << filled(R"(typedef struct {{ long key, extra[{2}]; } S{0}; GENERICS(S{0})
static long f{0}(long n) {{
  S{0}List items = {{0};
  for (long i = 0; i < n; i++) S{0}Push(&items, (S{0}){{i * {0} % 7});
  S{0} best = items.data[0];
  for (long i = 0; i < items.length; i++) best = S{0}Larger(best, items.data[i]);
  free(items.data); return (best.key + f{1}(n)) % 1000;
}
)",
                      index, index - 1, 1 + index % 4);
  }
  return twins.finish("f" + std::to_string(count));
}

Job buildAndRun(Command build, const std::string& source) {
  std::string program = scratchFile("program");
  build.insert(build.end(), {source, "-o", program});
  return {{build, {program}}};
}

void compare(const char* shape, std::string (&write)(int), int lines, const std::string& level,
             int mostLines = INT_MAX) {
  std::string path = write(lines);
  Job ours = buildAndRun({SHEER, "build", level}, path + ".shr");
  std::vector<Measurement> took =
      measureTwins({buildAndRun({"gcc", level}, path + ".c"),
                    buildAndRun({"clang-22", level}, path + ".c"), ours},
                   3);
  std::string growth = "over a limit";
  if (10 * lines <= mostLines) {
    write(10 * lines);
    growth = filled("{0:f1}", measure({ours}, 1).front().milliseconds / took[2].milliseconds);
  }
  print("| {0} | {1:N} | {2} | {3:f0} | {4:f0} | {5:f0} | {6:f2}x | {7:f0} | {8:f0} | {9} |", shape,
        lines, level, took[0].milliseconds, took[1].milliseconds, took[2].milliseconds,
        std::min(took[0].milliseconds, took[1].milliseconds) / took[2].milliseconds,
        took[1].megabytes, took[2].megabytes, growth);
}

} // namespace

/// Each function calls the one before.
std::string writeSmallFunctions(int lines) {
  Twins twins;
  twins.sheer << "fn f0(n: int) -> int { return n; }\n";
  twins.c << "static long f0(long n) { return n; }\n";
  int count = lines / 11;
  for (int index = 1; index <= count; ++index) {
    std::string body = filled(
        "    if (i % 3 == {0}) {{\n      total += i * {1};\n    } else {{\n      total -= n / 2;\n"
        "    }\n  }\n  return (total + f{2}(n)) % 1000;\n}\n",
        index % 3, index, index - 1);
    twins.sheer << "fn f" << index << "(n: int) -> int {\n  var total = 0;\n  for i in 0..n {\n"
                << body;
    twins.c << "static long f" << index
            << "(long n) {\n  long total = 0;\n  for (long i = 0; i < n; i++) {\n"
            << body;
  }
  return twins.finish("f" + std::to_string(count));
}

void largePrograms() {
  print("| Shape | Lines | Level | gcc ms | clang ms | Sheer ms | ratio | clang MB | Sheer MB | "
        "Time for ten times the lines |");
  print("|---|--:|---|--:|--:|--:|--:|--:|--:|--:|");
  for (auto [lines, level] : {std::pair(5'000, "-O2"), std::pair(60'000, "-O0")}) {
    compare("small functions", writeSmallFunctions, lines, level);
    compare("one long function", writeLongFunction, lines, level);
    // Beyond that size, the program has more instances than Sheer allows.
    compare("generic instances", writeGenericInstances, lines, level, 250'000);
  }
}

} // namespace sheer::bench
