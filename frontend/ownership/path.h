// Names for storage, and the question whether two of them can mean the same bytes.
#pragma once

#include "frontend/check/tree.h"

namespace sheer::ownership {

using EventId = unsigned;
struct Holder;

/// A part of what a holder holds.
struct Path {
  Holder* holder = nullptr;
  llvm::SmallVector<const typed::Step*, 2> steps;

  /// The same storage, named from the holder that owns it.
  Path resolved() const;
  /// The global that the storage belongs to, or null.
  const typed::Variable* global() const;
};

/// A variable or a temporary that owns a value; or a borrow or a loan, which stands for its
/// `source`.
struct Holder {
  typed::Variable* variable = nullptr;
  /// The access that borrows or lends.
  typed::Expr* access = nullptr;
  /// Has no holder if this one owns its value.
  Path source;
  /// Constant data, and what is behind a raw pointer, belong to nobody.
  bool isForeign = false;
  EventId start = 0;
  /// The events that read through a borrow.
  std::vector<EventId> uses;

  bool isBorrow() const { return source.holder && !access->isLent(); }
};

struct Overlap {
  /// Whether the two may share bytes.
  bool isPossible = true;
  /// If so, the indices and keys that decide it. If there are none, it is certain.
  typed::OverlapCheck deciders;
  /// Whether both lead into one map, or one box that may be shared. Changing the first may then
  /// shift the second.
  bool sharesMap = false;
  bool sharesBox = false;
};

/// Both paths must be resolved.
Overlap overlapOf(const Path& first, const Path& second);

/// Whether `inner` is certainly `outer` or a part of it. Both must be resolved.
bool covers(const Path& outer, const Path& inner);

} // namespace sheer::ownership
