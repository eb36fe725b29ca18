#include <stdio.h>

static void play(long last) {
  for (long n = 1; n <= last; n++) {
    if (n % 15 == 0)
      puts("FizzBuzz");
    else if (n % 3 == 0)
      puts("Fizz");
    else if (n % 5 == 0)
      puts("Buzz");
    else
      printf("%ld\n", n);
  }
}

int main(void) {
  play(8000000);
}
