#include <stdio.h>

[[gnu::noinline]] long fill(int seed) {
  int values[100000] = {};
  for (int i = seed; i < 100000; i += 7)
    values[i] = i ^ seed;
  long sum = 0;
  for (int i = 99999; i >= 0; i--)
    sum += values[i];
  return sum;
}

int main(int n, char**) {
  printf("%ld %ld\n", fill(n), fill(n + 2));
}
