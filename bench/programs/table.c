#include <stdio.h>

int main(void) {
  for (long i = 0; i < 1500000; i++)
    printf("%8ld squared is %ld, and a seventh of it is %.2f\n", i, i * i, (double)i / 7);
}
