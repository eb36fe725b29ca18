#include <stdio.h>

static long partitions(long n, long largest) {
  if (n == 0)
    return 1;
  if (n < 0 || largest == 0)
    return 0;
  return partitions(n - largest, largest) + partitions(n, largest - 1);
}

static long distinct(long n, long largest) {
  if (n == 0)
    return 1;
  long count = 0;
  long limit = n < largest ? n : largest;
  for (long part = 1; part <= limit; part++)
    count += distinct(n - part, part - 1);
  return count;
}

int main(void) {
  for (long n = 10; n <= 70; n += 10)
    printf("%ld %ld %ld\n", n, partitions(n, n), distinct(2 * n, 2 * n));
}
