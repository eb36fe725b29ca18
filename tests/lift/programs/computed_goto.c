#include <stdio.h>

int run(const char* program) {
  static void* const labels[] = {&&end, &&up, &&twice};
  int value = 0;
  goto* labels[*program++ - '0'];
up:
  value++;
  goto* labels[*program++ - '0'];
twice:
  value *= 2;
  goto* labels[*program++ - '0'];
end:
  return value;
}

int main(void) {
  printf("%d\n", run("11212210"));
}
