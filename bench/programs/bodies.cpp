#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

using Vector = std::array<double, 3>;

struct Body {
  Vector position, velocity;
  double mass;
};

void advance(std::vector<Body>& bodies, double dt) {
  for (size_t i = 0; i < bodies.size(); ++i) {
    for (size_t j = i + 1; j < bodies.size(); ++j) {
      Vector apart;
      double squared = 0.5;
      for (size_t k = 0; k < 3; ++k) {
        apart[k] = bodies[j].position[k] - bodies[i].position[k];
        squared += apart[k] * apart[k];
      }
      double pull = dt / (squared * std::sqrt(squared));
      for (size_t k = 0; k < 3; ++k) {
        bodies[i].velocity[k] += apart[k] * bodies[j].mass * pull;
        bodies[j].velocity[k] -= apart[k] * bodies[i].mass * pull;
      }
    }
  }
  for (Body& body : bodies)
    for (size_t k = 0; k < 3; ++k)
      body.position[k] += dt * body.velocity[k];
}

} // namespace

int main() {
  std::vector<Body> bodies;
  for (long i = 0; i < 200; ++i) {
    Vector position{static_cast<double>(i % 7), static_cast<double>(i % 11),
                    static_cast<double>(i % 13)};
    bodies.push_back({position, {}, static_cast<double>(1 + i % 3)});
  }
  for (long step = 0; step < 2500; ++step)
    advance(bodies, 0.0005);

  double energy = 0;
  for (const Body& body : bodies)
    for (double speed : body.velocity)
      energy += 0.5 * body.mass * speed * speed;
  std::printf("%.3f %.4f\n", energy, bodies[0].position[0]);
}
