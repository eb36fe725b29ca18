#include <stdio.h>
#include <stdlib.h>

enum { Push, Add, Mul, Dup, Swap, JumpIf, Print, Drop, Halt };
signed char code[] = {Push,   1, Push, 6,    Dup, Print, Push,  -1,   Add, Dup,
                      JumpIf, 4, Swap, Push, 9,   Mul,   Print, Drop, Halt};
int main(void) {
  long stack[16] = {};
  int top = 4;
  for (int at = 0;;) {
    switch (code[at++]) {
    case Push: stack[++top] = (long)code[at++]; break;
    case Add:
      top--;
      stack[top] += stack[top + 1];
      break;
    case Mul:
      top--;
      stack[top] *= stack[top + 1];
      break;
    case Dup:
      top++;
      stack[top] = stack[top - 1];
      break;
    case Swap: {
      long t = stack[top];
      stack[top] = stack[top - 1];
      stack[top - 1] = t;
      break;
    }
    case JumpIf: at = stack[top--] ? code[at] : at + 1; break;
    case Print: printf("%ld\n", stack[top--]); break;
    case Drop: top--; break;
    case Halt: return top;
    default: abort();
    }
  }
}
