#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  char line[100];
  char word[20];
  int number = 0;
  int total = 0;
  while (fgets(line, sizeof line, stdin))
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): `sscanf` is what is tested
    if (sscanf(line, "%19s %d", word, &number) == 2)
      printf("%s=%d\n", word, total += number);
  errno = 0;
  long huge = strtol("99999999999999999999", nullptr, 10);
  printf("%d %d %ld %d\n", argc, argv[argc] == nullptr, huge, errno == ERANGE);
}
