#include <stdio.h>

int main(void) {
  unsigned char digits[200] = {1};
  int length = 1;
  for (int n = 2; n <= 100; n++)
    for (int i = 0, carry = 0; i < length || carry; i++) {
      carry += digits[i] * n;
      digits[i] = carry % 10;
      carry /= 10;
      length += i == length;
    }
  while (length--)
    putchar('0' + digits[length]);
}
