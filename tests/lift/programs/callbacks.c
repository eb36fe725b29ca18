#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const char* name;
  double weight;
} Item;
static int byWeight(const void* a, const void* b) {
  double x = ((const Item*)a)->weight;
  double y = ((const Item*)b)->weight;
  return (x > y) - (x < y);
}

static void bye(void) {
  puts("bye");
}
int main(void) {
  Item items[] = {{"pear", 2.5}, {"fig", -1}, {"melon", 9.75}, {"plum", 0.5}};
  Item key = {"", 2.5};
  atexit(bye);
  qsort(items, 4, sizeof(Item), byWeight);
  for (int i = 0; i < 4; i++)
    printf("%s %.2f\n", items[i].name, items[i].weight);
  puts(((Item*)bsearch(&key, items, 4, sizeof(Item), byWeight))->name);
}
