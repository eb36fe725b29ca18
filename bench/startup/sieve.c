#include <stdbool.h>
#include <stdio.h>

#define LIMIT 2000L

struct Gap {
  long start, width;
};

static void mark(bool* isComposite, long prime) {
  for (long multiple = prime * prime; multiple < LIMIT; multiple += prime)
    isComposite[multiple] = true;
}

int main(void) {
  bool isComposite[LIMIT] = {false};
  struct Gap widest = {2, 0};
  long previous = 2;
  long count = 0;
  for (long n = 2; n < LIMIT; n++) {
    if (isComposite[n])
      continue;
    mark(isComposite, n);
    if (n - previous > widest.width)
      widest = (struct Gap){previous, n - previous};
    previous = n;
    count++;
  }
  printf("%ld primes, %.3f of all\n", count, (double)count / LIMIT);
  printf("the widest gap is %ld, after %ld\n", widest.width, widest.start);
}
