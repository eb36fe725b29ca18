#include <stdio.h>
#include <string.h>

char grid[] = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
bool fits(int at, int digit) {
  int row = at / 9;
  int column = at % 9;
  for (int i = 0; i < 9; i++)
    if (grid[row * 9 + i] == digit || grid[i * 9 + column] == digit ||
        grid[(row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3] == digit)
      return false;
  return true;
}

bool solve(void) {
  char* blank = strchr(grid, '0');
  if (!blank)
    return true;
  for (int digit = '1'; digit <= '9'; digit++) {
    if (!fits((int)(blank - grid), digit))
      continue;
    *blank = (char)digit;
    if (solve())
      return true;
    *blank = '0';
  }
  return false;
}

int main(void) {
  solve();
  for (size_t row = 0; row < 9; row++)
    printf("%.9s\n", grid + 9 * row);
}
