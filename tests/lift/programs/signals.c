#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t seen;
static void handler(int number) {
  seen = number;
}
int main(void) {
  signal(SIGUSR1, handler);
  raise(SIGUSR1);
  printf("%d\n", seen);
  return seen;
}
