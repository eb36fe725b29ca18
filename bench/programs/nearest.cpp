#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

namespace {

struct Point {
  double x, y;
};

Point randomPoint(long& state) {
  state = state * 48271 % 2147483647;
  double x = static_cast<double>(state) / 2147483647;
  state = state * 48271 % 2147483647;
  return {x, static_cast<double>(state) / 2147483647};
}

double squaredDistance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

std::vector<long> byDistance(const std::vector<Point>& points, Point place) {
  std::vector<double> distances(points.size());
  std::ranges::transform(points, distances.begin(),
                         [&](Point point) { return squaredDistance(point, place); });
  std::vector<long> order(points.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, [&](long i, long j) { return distances[i] < distances[j]; });
  return order;
}

} // namespace

int main() {
  long state = 1;
  std::vector<Point> points;
  for (long i = 0; i < 200; ++i)
    points.push_back(randomPoint(state));

  long check = 0;
  for (long round = 0; round < 40'000; ++round) {
    std::vector<long> order = byDistance(points, randomPoint(state));
    for (size_t i = 0; i < 5; ++i)
      check = (check * 31 + order[i]) % 1'000'000'007;
  }
  std::printf("%ld\n", check);
}
