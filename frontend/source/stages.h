// Which stage of the compiler is running, and how long each has run: for `--time` and for progress.
#pragma once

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
class StageTimer {
public:
  explicit StageTimer(Stage stage) : stage_(stage), outer_(std::exchange(innermost, this)) {
    latest = stage;
  }
  ~StageTimer() {
    int64_t elapsed = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
    nanoseconds[static_cast<size_t>(stage_)] += elapsed;
    innermost = outer_;
    if (outer_) {
      nanoseconds[static_cast<size_t>(outer_->stage_)] -= elapsed;
      latest = outer_->stage_;
    }
  }
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;

  /// Summed over all threads.
  static inline std::array<std::atomic<int64_t>, stageNames.size()> nanoseconds;
  static inline std::atomic<Stage> latest;

private:
  static inline thread_local StageTimer* innermost;
  Stage stage_;
  StageTimer* outer_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace sheer
