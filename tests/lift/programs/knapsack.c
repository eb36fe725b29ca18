#include <stdio.h>

static long best[21][301];
static int parent[100000];
static int root(int x) {
  return parent[x] == x ? x : (parent[x] = root(parent[x]));
}
int main(void) {
  for (int item = 1; item <= 20; item++)
    for (int room = 0; room <= 300; room++) {
      int weight = item * 37 % 91 + 10;
      long with = room >= weight ? best[item - 1][room - weight] + item * 1009L % 500 : 0;
      best[item][room] = with > best[item - 1][room] ? with : best[item - 1][room];
    }
  int groups = 0;
  for (int i = 0; i < 100000; i++)
    parent[i] = i;
  for (long i = 0; i < 60000; i++) {
    int a = root((int)(i * i % 100000));
    parent[root((int)(i * 7919 % 100000))] = a;
  }
  for (int i = 0; i < 100000; i++)
    groups += parent[i] == i;
  printf("%ld %d\n", best[20][300], groups);
}
