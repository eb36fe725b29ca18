#include <cstdio>
#include <memory>

namespace {

struct Node {
  std::unique_ptr<Node> left, right;
};

std::unique_ptr<Node> grow(long depth) {
  return depth == 0 ? nullptr : std::make_unique<Node>(Node{grow(depth - 1), grow(depth - 1)});
}

long size(const Node* tree) {
  return tree ? 1 + size(tree->left.get()) + size(tree->right.get()) : 0;
}

} // namespace

int main() {
  std::unique_ptr<Node> old = grow(20);
  long total = 0;
  for (long round = 0; round < 400; ++round)
    total += size(grow(10 + round % 8).get());
  std::printf("%ld %ld\n", total, size(old.get()));
}
