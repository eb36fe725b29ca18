#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

const char* at;
double expression(void);
[[noreturn]] void fail(const char* why) {
  printf("error: %s at '%s'\n", why, at);
  exit(3);
}
double factor(void) {
  if (*at == '-') {
    at++;
    return -factor();
  }
  if (*at == '(') {
    at++;
    double v = expression();
    if (*at++ != ')')
      fail("no )");
    return v;
  }
  if (!isdigit(*at))
    fail("no number");
  char* end = nullptr;
  double v = strtod(at, &end);
  at = end;
  return v;
}

double term(void) {
  double v = factor();
  while (*at == '*' || *at == '/')
    v = *at++ == '*' ? v * factor() : v / factor();
  return v;
}
double expression(void) {
  double v = term();
  while (*at == '+' || *at == '-')
    v = *at++ == '+' ? v + term() : v - term();
  return v;
}
int main(void) {
  const char* inputs[] = {"1+2*3", "-(4.5-6)/3", "2*(3+x)"};
  for (int i = 0; i < 3; i++) {
    at = inputs[i];
    printf("%g\n", expression());
  }
}
