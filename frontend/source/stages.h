// Which stage of the compiler is running, and how long each has run: for `--time`, for progress,
// and for the message of an internal error.
#pragma once

#include "frontend/source/source_file.h"

#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <atomic>
#include <chrono>
#include <string_view>
#include <utility>

namespace sheer {

enum class Stage : uint8_t { Parse, Check, Ownership, Lower, Optimise, Emit, Link };
constexpr auto stageNames = std::to_array<std::string_view>(
    {"parse", "check", "ownership", "lower", "optimise", "machine code", "link"});

/// Counts its own lifetime for a stage, less that of the timers inside it.
class StageTimer : public llvm::PrettyStackTraceEntry {
public:
  explicit StageTimer(Stage stage) : stage_(stage), outer_(std::exchange(innermost, this)) {
    latest = stage;
  }
  ~StageTimer() override {
    int64_t elapsed = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
    nanoseconds[static_cast<size_t>(stage_)] += elapsed;
    innermost = outer_;
    if (outer_) {
      nanoseconds[static_cast<size_t>(outer_->stage_)] -= elapsed;
      latest = outer_->stage_;
    }
  }

  void print(llvm::raw_ostream& out) const override {
    out << "in the stage `" << stageNames[static_cast<size_t>(stage_)] << "`\n";
  }

  /// Summed over all threads.
  static inline std::array<std::atomic<int64_t>, stageNames.size()> nanoseconds;
  static inline std::atomic<Stage> latest;

private:
  static inline thread_local StageTimer* innermost;
  Stage stage_;
  StageTimer* outer_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// For as long as this lives, an internal error names what the compiler is working on.
class WorkingOn : public llvm::PrettyStackTraceEntry {
public:
  WorkingOn(llvm::StringRef name, Span span) : name_(name), span_(span) {}

  void print(llvm::raw_ostream& out) const override {
    out << "working on `" << name_ << "`, at " << span_.file->name() << ':' << span_.position().line
        << '\n';
  }

private:
  llvm::StringRef name_;
  Span span_;
};

} // namespace sheer
