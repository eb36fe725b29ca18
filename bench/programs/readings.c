#include <stdio.h>

static const char* const sensors[] = {"boiler", "intake", "roof", "cold store", "pump"};

static void printTime(long seconds) {
  printf("%02ld:%02ld:%02ld", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
}

int main(void) {
  long state = 1;
  for (long second = 0; second < 400000; second++) {
    state = state * 48271 % 2147483647;
    const char* sensor = sensors[state % (sizeof sensors / sizeof *sensors)];
    double celsius = (double)(state % 9000 - 3000) / 70;
    double pascals = (double)state / 1300;
    double load = (double)(state % 701) / 7;
    printTime(second);
    printf(" %-12s%08lx %+8.2f C %.3e Pa %5.1f%%\n", sensor, state, celsius, pascals, load);
  }
}
