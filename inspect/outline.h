#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/raw_ostream.h>

namespace sheer::inspect {

/// Prints a tree, one node a line, with children indented under their parent.
class Outline {
public:
  explicit Outline(llvm::raw_ostream& out) : out_(out) {}

  void line(const llvm::Twine& text, llvm::function_ref<void()> children = {}) {
    out_.indent(2 * depth_) << text << '\n';
    ++depth_;
    if (children)
      children();
    --depth_;
  }

private:
  llvm::raw_ostream& out_;
  unsigned depth_ = 0;
};

} // namespace sheer::inspect
