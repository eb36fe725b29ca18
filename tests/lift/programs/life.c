#include <stdio.h>
#include <string.h>

char cells[12][12];
char next[12][12];
int main(void) {
  cells[1][2] = cells[2][3] = cells[3][1] = cells[3][2] = cells[3][3] = 1;
  for (int turn = 0; turn < 9; turn++) {
    for (int y = 1; y < 11; y++)
      for (int x = 1; x < 11; x++) {
        int near = -cells[y][x];
        for (int dy = -1; dy <= 1; dy++)
          for (int dx = -1; dx <= 1; dx++)
            near += cells[y + dy][x + dx];
        next[y][x] = (char)(near == 3 || (near == 2 && cells[y][x]));
      }
    memcpy(cells, next, sizeof cells);
  }
  for (int i = 0; i < 144; i++)
    printf("%c%s", cells[i / 12][i % 12] ? '#' : '.', i % 12 == 11 ? "\n" : "");
}
