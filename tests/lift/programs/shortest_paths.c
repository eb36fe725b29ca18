#include <stdio.h>
#include <string.h>

enum { Size = 12 };
typedef struct {
  int cost, node;
} Entry;
static Entry heap[200];
static int count;
static void push(Entry e) {
  int i = count++;
  for (; i > 0 && heap[(i - 1) / 2].cost > e.cost; i = (i - 1) / 2)
    heap[i] = heap[(i - 1) / 2];
  heap[i] = e;
}
static Entry pop(void) {
  Entry top = heap[0];
  Entry last = heap[--count];
  int i = 0;
  for (int child = 1; child < count; i = child, child = 2 * i + 1) {
    child += child + 1 < count && heap[child + 1].cost < heap[child].cost;
    if (heap[child].cost >= last.cost)
      break;
    heap[i] = heap[child];
  }
  heap[i] = last;
  return top;
}

int main(void) {
  int best[Size];
  memset(best, 0x7F, sizeof best);
  for (push((Entry){0, 0}); count > 0;) {
    Entry e = pop();
    if (e.cost >= best[e.node])
      continue;
    best[e.node] = e.cost;
    for (int to = 0; to < Size; to++)
      push((Entry){e.cost + (e.node * 7 + to * 13) % 23 + 1, to});
  }
  for (int i = 0; i < Size; i++)
    printf("%d ", best[i]);
}
