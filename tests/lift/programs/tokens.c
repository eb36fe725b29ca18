#include <ctype.h>
#include <stdio.h>

typedef enum { Number, Word, Symbol, Text, End } Kind;
typedef struct {
  Kind kind;
  const char* start;
  int length;
} Token;
Token next(const char** at) {
  while (isspace(**at))
    ++*at;
  Token t = {Symbol, (*at)++, 0};
  switch (*t.start) {
  case 0: t.kind = End; break;
  case '"':
    t.kind = Text;
    while (*(*at)++ != '"') {
    }
    break;
  case '<':
  case '>':
  case '=':
  case '!': *at += **at == '='; break;
  case '&':
  case '+':
  case '-': *at += **at == *t.start; break;
  case '(':
  case ')':
  case '*':
  case ',':
  case ';': break;
  default:
    t.kind = isdigit(*t.start) ? Number : Word;
    while (isalnum(**at))
      ++*at;
  }
  t.length = (int)(*at - t.start);
  return t;
}

int main(void) {
  static const char* const names[] = {"number", "word", "symbol", "text"};
  const char* at = "if (x1 <= 42 && y++) say(\"a b\", -7);";
  for (Token t = next(&at); t.kind != End; t = next(&at))
    printf("%s:%.*s ", names[t.kind], t.length, t.start);
}
