// The shape of a node in both of our trees.
#pragma once

#include "frontend/source/source_file.h"

#include <variant>

namespace sheer {

/// One of several kinds of construct, and where it was written. `std::visit` on `kind` picks an
/// overload for each, and does not compile if one is forgotten.
template <typename... Kinds>
struct OneOf {
  using Kind = std::variant<Kinds...>;

  Span span;
  Kind kind;

  /// This as a `Wanted`, or null if it is something else.
  template <typename Wanted>
  const Wanted* as() const {
    return std::get_if<Wanted>(&kind);
  }
  template <typename Wanted>
  Wanted* as() {
    return std::get_if<Wanted>(&kind);
  }
};

} // namespace sheer
