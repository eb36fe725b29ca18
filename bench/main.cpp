// The benchmark. Each section prints a table of ratios to peers that are measured in the same run;
// a ratio above 1 means that Sheer is the faster. docs/performance.md has the method.

#include "bench/large.h"
#include "bench/measure.h"
#include "bench/repl.h"
#include "bench/tools.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>
#include <filesystem>

namespace sheer::bench {
namespace {

using Path = std::filesystem::path;

std::vector<Path> programsIn(const std::string& folder) {
  std::vector<Path> programs;
  for (const auto& entry : std::filesystem::directory_iterator(BENCH_DIR / Path(folder)))
    if (entry.path().extension() == ".shr")
      programs.push_back(entry.path());
  llvm::sort(programs);
  return programs;
}

/// The twin of a Sheer program, and the two compilers for it.
struct Peers {
  explicit Peers(Path program) : source(program.replace_extension(".c")) {
    if (std::filesystem::exists(source))
      return;
    source.replace_extension(".cpp");
    compilers = {{"g++", "-std=c++23", "-w"}, {"clang++-22", "-std=c++23", "-w"}};
  }

  Path source;
  std::vector<Command> compilers{{"gcc", "-std=gnu23"}, {"clang-22", "-std=gnu23"}};
};

Command joined(Command first, const Command& rest) {
  llvm::append_range(first, rest);
  return first;
}

Job buildAndRun(const Command& build) {
  std::string program = scratchFile("program");
  return {{joined(build, {"-o", program}), {program}}};
}

void sourceToResult(const std::string& folder, const std::vector<std::string>& levels, int rounds) {
  print("| Program | Level | gcc ms | clang ms | `run` ms | ratio | `build` and run ms | ratio | "
        "Sheer MB | tcc ms |");
  print("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const Path& program : programsIn(folder)) {
    Peers peers(program);
    bool isC = peers.source.extension() == ".c";
    for (const std::string& level : levels) {
      std::vector<Job> jobs{buildAndRun(joined(peers.compilers[0], {level, peers.source})),
                            buildAndRun(joined(peers.compilers[1], {level, peers.source})),
                            {{{SHEER, "run", level, program}}},
                            buildAndRun({SHEER, "build", level, program})};
      if (isC)
        jobs.push_back({{{"tcc", "-run", peers.source}}});
      std::vector<Measurement> took = measureTwins(jobs, rounds);
      double best = std::min(took[0].milliseconds, took[1].milliseconds);
      print("| {0} | {1} | {2:f1} | {3:f1} | {4:f1} | {5:f1}x | {6:f1} | {7:f1}x | {8:f0} | {9} |",
            program.stem().string(), level, took[0].milliseconds, took[1].milliseconds,
            took[2].milliseconds, best / took[2].milliseconds, took[3].milliseconds,
            best / took[3].milliseconds, std::max(took[2].megabytes, took[3].megabytes),
            isC ? llvm::formatv("{0:f1}", took[4].milliseconds).str() : "");
    }
  }
}

/// Gives gcc, clang and Sheer, and then rustc if there is a twin in Rust.
std::vector<Measurement> runTwins(const Path& program) {
  Peers peers(program);
  Command best{"-O3", "-march=native", peers.source};
  std::vector<Command> builds{joined(peers.compilers[0], best),
                              joined(peers.compilers[1], best),
                              {SHEER, "build", "-O3", "--cpu", "native", program}};
  if (Path rust = Path(program).replace_extension(".rs"); std::filesystem::exists(rust))
    builds.push_back({"rustc", "-O", "-Ctarget-cpu=native", "--edition=2021", rust});
  std::vector<Job> runs;
  for (const Command& build : builds) {
    std::string executable = scratchFile(std::to_string(runs.size()));
    measure({{{joined(build, {"-o", executable})}}}, 1);
    runs.push_back({{{executable}}});
  }
  return measureTwins(runs, 5);
}

void generatedCode(const std::string& folder) {
  print("| Program | gcc ms | clang ms | Sheer ms | ratio | Memory | ratio to rustc |");
  print("|---|--:|--:|--:|--:|--:|--:|");
  std::vector<double> ratios;
  for (const Path& program : programsIn(folder)) {
    std::vector<Measurement> took = runTwins(program);
    const Measurement& twin = took[took[0].milliseconds < took[1].milliseconds ? 0 : 1];
    ratios.push_back(twin.milliseconds / took[2].milliseconds);
    print("| {0} | {1:f0} | {2:f0} | {3:f0} | {4:f2}x | {5:f2} | {6} |", program.stem().string(),
          took[0].milliseconds, took[1].milliseconds, took[2].milliseconds, ratios.back(),
          took[2].megabytes / twin.megabytes,
          took.size() > 3
              ? llvm::formatv("{0:f2}x", took[3].milliseconds / took[2].milliseconds).str()
              : "");
  }
  llvm::sort(ratios);
  size_t count = ratios.size();
  print("| geometric mean | | | | {0:f2}x | | |",
        std::pow(llvm::product_of(ratios), 1 / static_cast<double>(count)));
  print("| median | | | | {0:f2}x | | |", (ratios[(count - 1) / 2] + ratios[count / 2]) / 2);
}

/// Here the peer is `sheer build`, or for a long `.ll` file `opt -S`.
void views() {
  print("| Input | View | Peer ms | View ms | ratio | Output kB |");
  print("|---|---|--:|--:|--:|--:|");
  auto row = [](const Path& input, const Command& peer, const Command& view) {
    std::vector<Measurement> took =
        measure({{{joined(peer, {input})}},
                 {{joined(joined({SHEER}, view), {input, "-o", scratchFile("view")})}}},
                3);
    print("| {0} | `{1}` | {2:f0} | {3:f0} | {4:f1}x | {5} |", input.filename().string(),
          llvm::join(view, " "), took[0].milliseconds, took[1].milliseconds,
          took[0].milliseconds / took[1].milliseconds,
          std::filesystem::file_size(scratchFile("view")) / 1000);
  };
  for (const Command& view : std::vector<Command>{
           {"ir", "--explain"}, {"passes"}, {"graph"}, {"mir"}, {"asm"}, {"explore"}})
    row(BENCH_DIR / Path("../examples/word_count.shr"),
        {SHEER, "build", "-o", scratchFile("program")}, view);

  std::string ir = scratchFile("large.ll");
  measure({{{{"clang-22", "-S", "-emit-llvm", writeSmallFunctions(19'000) + ".c", "-o", ir}}}}, 1);
  row(ir, {"opt-22", "-S"}, {"ir", "--only", "f7"});
}

} // namespace
} // namespace sheer::bench

int main(int argc, char** argv) {
  using namespace sheer::bench;
  auto section = [&](llvm::StringRef name, llvm::function_ref<void()> run) {
    if (argc > 1 && !llvm::is_contained(llvm::ArrayRef(argv + 1, argv + argc), name))
      return;
    print("\n## {0}\n", name);
    run();
  };
  section("startup", [] { sourceToResult("startup", {"-O0", "-O2"}, 41); });
  section("script", [] { sourceToResult("script", {"-O2"}, 7); });
  section("code", [] { generatedCode("programs"); });
  section("mixed", [] { generatedCode("mixed"); });
  section("untuned", [] { generatedCode("untuned"); });
  section("large", largePrograms);
  section("repl", repl);
  section("views", views);
  section("lsp", languageServer);
  section("binaries", binaries);
}
