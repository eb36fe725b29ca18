#include <algorithm>
#include <cstdio>
#include <memory>

namespace {

struct Node {
  long key;
  std::unique_ptr<Node> left, right;
};

void insert(std::unique_ptr<Node>& tree, long key) {
  if (!tree)
    tree = std::make_unique<Node>(key);
  else if (key < tree->key)
    insert(tree->left, key);
  else if (key > tree->key)
    insert(tree->right, key);
}

bool contains(const Node* tree, long key) {
  if (!tree)
    return false;
  if (key == tree->key)
    return true;
  return key < tree->key ? contains(tree->left.get(), key) : contains(tree->right.get(), key);
}

long height(const Node* tree) {
  return tree ? 1 + std::max(height(tree->left.get()), height(tree->right.get())) : 0;
}

} // namespace

int main() {
  long state = 1;
  long found = 0;
  long heights = 0;
  for (long round = 0; round < 200; ++round) {
    std::unique_ptr<Node> tree;
    for (long i = 0; i < 10'000; ++i) {
      state = state * 48271 % 2147483647;
      insert(tree, state % 100'000);
    }
    for (long key = 0; key < 100'000; key += 20)
      if (contains(tree.get(), key))
        ++found;
    heights += height(tree.get());
  }
  std::printf("%ld %ld\n", found, heights);
}
