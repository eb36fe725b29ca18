#include <stdio.h>
#include <string.h>

int distance(const char* a, const char* b) {
  int table[20][20];
  int n = (int)strlen(a);
  int m = (int)strlen(b);
  for (int i = 0; i <= n; i++)
    table[i][0] = i;
  for (int j = 0; j <= m; j++)
    table[0][j] = j;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++) {
      int best = table[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
      if (table[i - 1][j] + 1 < best)
        best = table[i - 1][j] + 1;
      if (table[i][j - 1] + 1 < best)
        best = table[i][j - 1] + 1;
      table[i][j] = best;
    }
  return table[n][m];
}

int main(void) {
  printf("%d %d\n", distance("kitten", "sitting"), distance("intention", "executioners"));
}
