#include "frontend/check/usage.h"

namespace sheer {

using typed::Variable;

void Usage::declare(const Variable& variable) {
  // `for i in 0..3` is how everyone repeats something.
  if (!variable.name.starts_with('_') && variable.kind != Variable::Kind::Counter)
    histories_.try_emplace(&variable);
}

Usage::History* Usage::find(const Variable& variable) {
  auto* found = histories_.find(&variable);
  return found == histories_.end() ? nullptr : &found->second;
}

void Usage::markAsCopy(const Variable& variable, Span source) {
  if (History* history = find(variable))
    history->source = source;
}

void Usage::use(const Variable& variable, Span name) {
  if (History* history = find(variable))
    history->reads.push_back(name.begin);
}

void Usage::change(const Variable& variable, Span target, uint32_t visibleFrom) {
  History* history = find(variable);
  if (!history || variable.isLent())
    return;
  auto reads = llvm::reverse(history->reads);
  if (auto own = llvm::find(reads, target.begin); own != reads.end())
    history->reads.erase(std::prev(own.base()));
  history->lastChange = target;
  history->visibleFrom = visibleFrom;
}

void Usage::forget(const Variable& variable) {
  if (History* history = find(variable))
    history->isFollowed = false;
}

void Usage::report(Diagnostics& warnings) const {
  for (const auto& [variable, history] : histories_) {
    if (!history.isFollowed)
      continue;
    // A function may read a global at any time, wherever it stands.
    uint32_t from = variable->isGlobal ? 0 : history.visibleFrom;
    bool isReadLater = llvm::any_of(history.reads, [&](uint32_t read) { return read >= from; });
    if (history.lastChange && history.source && !isReadLater)
      warnings
          .warn(*history.lastChange, Message::UnreadCopy, variable->name, history.source->text())
          .label(*history.source, "copied from here");
    else if (history.reads.empty())
      warnings.warn(variable->span, Message::UnusedVariable, variable->name,
                    history.lastChange ? "read" : "used");
  }
}

} // namespace sheer
