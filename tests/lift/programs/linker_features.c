#include <stdio.h>

[[gnu::weak]] void absent(void);
[[gnu::constructor]] static void last(void) {
  puts("c");
}
[[gnu::constructor(300)]] static void second(void) {
  puts("b");
}
[[gnu::constructor(200)]] static void first(void) {
  puts("a");
}
int main(void) {
  puts(absent ? "present" : "absent");
}
