#include <stdio.h>

typedef struct Shape Shape;
typedef struct {
  float (*area)(const Shape*);
  void (*grow)(Shape*, float);
  const char* name;
} Methods;
struct Shape {
  const Methods* methods;
  float a, b;
};
static float boxArea(const Shape* s) {
  return s->a * s->b;
}
static float discArea(const Shape* s) {
  return 3.14159F * s->a * s->a;
}
static void growBoth(Shape* s, float by) {
  s->a *= by;
  s->b *= by;
}
static void growOne(Shape* s, float by) {
  s->a += by;
}
static const Methods box = {boxArea, growBoth, "box"};
static const Methods disc = {discArea, growOne, "disc"};
int main(int n, char**) {
  Shape all[6];
  for (int i = 0; i < 6; i++)
    all[i] = (Shape){(i + n) % 3 ? &box : &disc, (float)i + 0.5F, 2};
  for (int i = 0; i < 6; i++) {
    all[i].methods->grow(&all[i], 1.25F);
    printf("%s %.3f\n", all[i].methods->name, all[i].methods->area(&all[i]));
  }
}
