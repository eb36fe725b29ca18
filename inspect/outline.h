#pragma once

#include "inspect/subject.h"

namespace sheer::inspect {

/// Lists a tree, one node a row, with children indented under their parent.
class Outline {
public:
  void line(const llvm::Twine& text, llvm::function_ref<void()> children = {}) {
    rows.push_back({std::string(2 * depth_, ' ') + text.str(), source});
    ++depth_;
    if (children)
      children();
    --depth_;
  }

  void writeTo(llvm::raw_ostream& out) const {
    for (const Row& row : rows)
      out << row.text << '\n';
  }

  Rows rows;
  /// Where the next rows come from.
  SourceLine source;

private:
  size_t depth_ = 0;
};

} // namespace sheer::inspect
