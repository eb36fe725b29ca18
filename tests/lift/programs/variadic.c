#include <stdarg.h>
#include <stdio.h>

double average(const char* kinds, ...) {
  va_list list;
  va_start(list, kinds);
  double sum = 0;
  int count = 0;
  for (; kinds[count]; count++)
    sum += kinds[count] == 'd' ? va_arg(list, double) : va_arg(list, int);
  va_end(list);
  return sum / count;
}

void report(const char* format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}
const char* volatile chosen = "%s %d %.1f %d %d %d %d\n";
int main(void) {
  report("%f %s\n",
         average("idiiiiiidddddddddi", 1, 2., 3, 4, 5, 6, 7, 8, 1., 2., 3., 4., 5., 6., 7., 8., 9.,
                 100),
         "ok");
  printf(chosen, "a", 1, 2.5, 3, 4, 5, 6);
}
