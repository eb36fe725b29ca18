#include <stdio.h>

const char* season(int month) {
  switch (month) {
  case 12:
  case 1:
  case 2: return "winter";
  case 3:
  case 4:
  case 5: return "spring";
  case 6:
  case 7:
  case 8: return "summer";
  default: return "autumn";
  }
}

int length(int year, int month) {
  switch (month) {
  case 4:
  case 6:
  case 9:
  case 11: return 30;
  case 2: return 28 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
  default: return 31;
  }
}

int main(int n, char**) {
  for (int month = n; month <= 12; month++)
    printf("%*d %-7s|%d\n", 3, month, season(month), length(1899 + n * month * 50 + 1, month));
}
