#include <stdio.h>

static int state = 1;
[[gnu::constructor]] static void before(void) {
  state = puts("before");
}
[[gnu::destructor]] static void after(void) {
  printf("after %d\n", state);
}
int counter(void) {
  static int calls;
  return ++calls;
}
int main(void) {
  counter();
  state += counter();
  printf("main %d\n", state);
}
