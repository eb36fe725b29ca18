// cc -I. examples/c/use_geometry.c ./libgeometry.so && ./a.out

#include "geometry.h"

#include <stdio.h>

int main(void) {
  add_place("home", (Point){0, 0});
  add_place("school", (Point){3, 4});
  printf("%g %g\n", distance("home", "school"), centre().x);
}
