#include <stdio.h>

typedef struct {
  float x, y, z;
} Vector;
typedef struct {
  int id;
  double score;
} Mixed;
typedef struct {
  long low, high;
} Range;
typedef struct {
  long cells[50];
} Large;
[[gnu::noinline]] Vector cross(Vector a, Vector b) {
  return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
[[gnu::noinline]] Mixed better(Mixed a, Mixed b) {
  return a.score > b.score ? a : b;
}
[[gnu::noinline]] Range widen(Range r, long by) {
  return (Range){r.low - by, r.high + by};
}
[[gnu::noinline]] Large bump(Large large, int at) {
  large.cells[at] += large.cells[49];
  return large;
}
int main(int n, char**) {
  Vector v = cross((Vector){1, 2, (float)n}, (Vector){-4, 5, 6});
  Mixed m = better((Mixed){n, 2.5}, (Mixed){7, 3.5});
  Range r = widen((Range){n, 10}, 3);
  Large large = {{[1] = 4, [49] = 100}};
  printf("%g %g %g %d %g %ld %ld %ld\n", v.x, v.y, v.z, m.id, m.score, r.low, r.high,
         bump(bump(large, n), n).cells[1]);
}
