#include <stdio.h>

int solve(int n, int row, unsigned columns, unsigned left, unsigned right) {
  if (row == n)
    return 1;
  int count = 0;
  for (unsigned open = ~(columns | left | right) & ((1U << n) - 1); open; open &= open - 1) {
    unsigned bit = open & -open;
    count += solve(n, row + 1, columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return count;
}

int main(void) {
  for (int n = 1; n <= 8; n++)
    printf("%d ", solve(n, 0, 0, 0, 0));
}
