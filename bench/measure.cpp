#include "bench/measure.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace sheer::bench {
namespace {

[[noreturn]] void stop(const llvm::Twine& why) {
  llvm::errs() << "error: " << why << '\n';
  std::exit(1);
}

/// Gives the peak memory of `command`, in megabytes.
double run(const Command& command, const std::string& input, const std::string& output) {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command.front());
  std::optional<llvm::sys::ProcessStatistics> statistics;
  std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  if (!program ||
      llvm::sys::ExecuteAndWait(*program, arguments, std::nullopt, {input, output, std::nullopt}, 0,
                                0, nullptr, nullptr, &statistics) != 0 ||
      !statistics)
    stop("this failed: " + llvm::join(command, " "));
  return static_cast<double>(statistics->PeakMemory) / 1024;
}

/// Gives the time in milliseconds.
double runOnce(const Job& job, Measurement& result) {
  std::string output = scratchFile("output");
  std::ignore = llvm::sys::fs::remove(output);
  auto start = std::chrono::steady_clock::now();
  for (const Command& step : job.steps)
    result.megabytes = std::max(result.megabytes, run(step, job.input, output));
  std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  result.digest = llvm::sys::fs::md5_contents(output)->low();
  return elapsed.count();
}

} // namespace

std::vector<Measurement> measure(const std::vector<Job>& jobs, int rounds) {
  std::vector<Measurement> results(jobs.size());
  std::vector<std::vector<double>> times(jobs.size());
  for (int round = 0; round < rounds; ++round)
    for (auto [job, result, samples] : llvm::zip_equal(jobs, results, times))
      samples.push_back(runOnce(job, result));
  for (auto [result, samples] : llvm::zip_equal(results, times)) {
    llvm::sort(samples);
    result.milliseconds = samples[samples.size() / 2];
  }
  return results;
}

std::vector<Measurement> measureTwins(const std::vector<Job>& jobs, int rounds) {
  std::vector<Measurement> results = measure(jobs, rounds);
  for (auto [job, result] : llvm::zip_equal(jobs, results))
    if (result.digest != results.front().digest)
      stop("this printed something else than its twin: " + llvm::join(job.steps.front(), " "));
  return results;
}

std::string scratchFile(const std::string& name) {
  static const struct Folder {
    Folder() {
      if (llvm::sys::fs::createUniqueDirectory("sheer-bench", path))
        stop("cannot make a temporary folder");
    }
    ~Folder() { std::ignore = llvm::sys::fs::remove_directories(path); }
    llvm::SmallString<128> path;
  } folder;
  return (folder.path + "/" + name).str();
}

} // namespace sheer::bench
