#include <stdio.h>

[[gnu::noinline]] int step(int op, int x) {
  switch (op) {
  case 0: return x + 1;
  case 1: return x * 3;
  case 2: puts("two"); [[fallthrough]];
  case 3: return x - 7;
  case 5: return x << 2;
  case 6: printf("six %d\n", x); break;
  case 7: return -x;
  default: return x / 2;
  }
  return x;
}

int main(void) {
  int x = 5;
  for (int op = -1; op < 10; op++)
    printf("%d\n", x = step(op, x));
}
