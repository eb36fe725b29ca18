#include <stdio.h>
#include <stdlib.h>

typedef struct Tree {
  long key;
  struct Tree* side[2];
} Tree;
Tree* insert(Tree* tree, long key) {
  if (!tree) {
    tree = calloc(1, sizeof(Tree));
    tree->key = key;
  } else if (key != tree->key)
    tree->side[key > tree->key] = insert(tree->side[key > tree->key], key);
  return tree;
}

int height(const Tree* tree) {
  if (!tree)
    return 0;
  int left = height(tree->side[0]);
  int right = height(tree->side[1]);
  return 1 + (left > right ? left : right);
}

void walk(const Tree* tree) {
  if (tree) {
    walk(tree->side[0]);
    printf("%ld ", tree->key);
    walk(tree->side[1]);
  }
}
int main(void) {
  Tree* tree = nullptr;
  for (long i = 0; i < 40; i++)
    tree = insert(tree, i * i * 31 % 47);
  walk(tree);
  return height(tree);
}
