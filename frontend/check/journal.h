// Lets the REPL take an input back. Trees and declarations are only ever added to the checker, so
// it is enough to note how to reverse each change to a table that leads to them.
#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace sheer {

class Journal {
public:
  using Mark = size_t;

  /// Until this is called nothing is noted, so compiling a file pays nothing.
  void startRecording() { isRecording_ = true; }

  void onUndo(auto reverse) {
    if (isRecording_)
      steps_.emplace_back(std::move(reverse));
  }

  /// `slot` has to stay where it is.
  template <typename Value>
  void set(Value& slot, std::type_identity_t<Value> value) {
    onUndo([&slot, old = std::exchange(slot, std::move(value))] { slot = old; });
  }

  void push(auto& list, auto item) {
    list.push_back(std::move(item));
    onUndo([&list] { list.pop_back(); });
  }

  /// Notes the entry of `map` for `key`, or that there is none, before the caller changes it.
  void remember(auto& map, auto key) {
    if (!isRecording_)
      return;
    if (auto found = map.find(key); found != map.end())
      onUndo([&map, key, old = found->second] { map[key] = old; });
    else
      onUndo([&map, key] { map.erase(key); });
  }

  Mark mark() const { return steps_.size(); }

  /// Makes the changes since `mark` permanent.
  void forgetSince(Mark mark) { steps_.resize(mark); }

  void undoTo(Mark mark) {
    for (; steps_.size() > mark; steps_.pop_back())
      steps_.back()();
  }

private:
  bool isRecording_ = false;
  std::vector<std::function<void()>> steps_;
};

} // namespace sheer
