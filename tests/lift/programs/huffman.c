#include <stdio.h>

typedef struct {
  long weight;
  short left, right;
  bool isUsed;
} Node;
static Node nodes[512];
static int count = 256;
static short lightest(void) {
  int best = -1;
  for (int i = 0; i < count; i++)
    if (nodes[i].weight && !nodes[i].isUsed && (best < 0 || nodes[i].weight < nodes[best].weight))
      best = i;
  if (best >= 0)
    nodes[best].isUsed = true;
  return (short)best;
}

static void show(int at, char* code, int depth) {
  if (at < 256) {
    printf("%c %.*s\n", at, depth, code);
    return;
  }
  code[depth] = '0';
  show(nodes[at].left, code, depth + 1);
  code[depth] = '1';
  show(nodes[at].right, code, depth + 1);
}

int main(void) {
  for (const char* c = "abracadabra alakazam"; *c; c++)
    nodes[(int)*c].weight++;
  for (;;) {
    short a = lightest();
    short b = lightest();
    if (b < 0)
      break;
    nodes[count++] = (Node){nodes[a].weight + nodes[b].weight, a, b, false};
  }
  char code[64];
  show(count - 1, code, 0);
}
