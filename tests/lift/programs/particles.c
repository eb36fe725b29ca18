#include <math.h>
#include <stdio.h>

typedef struct {
  double x, y, vx, vy;
} Particle;
void advance(Particle* all, int n, double dt) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) {
      double dx = all[j].x - all[i].x;
      double dy = all[j].y - all[i].y;
      double pull = dt / (sqrt(dx * dx + dy * dy) * (dx * dx + dy * dy + 0.1));
      all[i].vx += dx * pull;
      all[i].vy += dy * pull;
      all[j].vx -= dx * pull;
      all[j].vy -= dy * pull;
    }
  for (int i = 0; i < n; i++) {
    all[i].x += all[i].vx * dt;
    all[i].y += all[i].vy * dt;
  }
}

int main(void) {
  Particle all[] = {{0, 0, 0, 0.1}, {1, 0, 0, 1}, {-2, 1, 0.5, 0}};
  for (int turn = 0; turn < 500; turn++)
    advance(all, 3, 0.01);
  for (int i = 0; i < 3; i++)
    printf("%a %a\n", all[i].x, all[i].vy);
}
