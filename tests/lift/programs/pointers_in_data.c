#include <stdio.h>

typedef struct Menu {
  const char* title;
  const struct Menu* next;
  int* counter;
} Menu;
int counters[3] = {10, 20, 30};
const Menu last = {"quit", nullptr, &counters[2]};
const Menu middle = {"save", &last, &counters[1]};
const Menu* first = &(Menu){"open", &middle, counters};
const char* days[] = {"Monday", "Tuesday", "day", "", "Sunday"};
int main(void) {
  for (const Menu* menu = first; menu; menu = menu->next)
    printf("%s %d\n", menu->title, ++*menu->counter);
  for (int i = 0; i < 5; i++)
    printf("[%s]", days[i]);
  for (int* p = counters + 3; p > counters;)
    printf(" %d", *--p);
}
