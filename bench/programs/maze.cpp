#include <cstdio>
#include <queue>
#include <unordered_map>
#include <utility>

namespace {

using Point = std::pair<long, long>;

struct PointHash {
  size_t operator()(const Point& point) const noexcept {
    return point.first * 1000003 + point.second;
  }
};

bool isWall(long x, long y, long seed) {
  return (x * x + 3 * x * y + 7 * y * y + seed * x) % 1009 % 5 == 1;
}

std::pair<size_t, long> explore(long seed, long limit) {
  std::unordered_map<Point, long, PointHash> distances{{{0, 0}, 0}};
  std::queue<Point> queue;
  queue.emplace(0, 0);
  long total = 0;
  while (!queue.empty()) {
    auto [x, y] = queue.front();
    queue.pop();
    long distance = distances.at({x, y});
    total += distance;
    if (distance == limit)
      continue;
    for (Point next : {Point(x + 1, y), Point(x - 1, y), Point(x, y + 1), Point(x, y - 1)})
      if (!isWall(next.first, next.second, seed) &&
          distances.try_emplace(next, distance + 1).second)
        queue.push(next);
  }
  return {distances.size(), total};
}

} // namespace

int main() {
  for (long seed = 1; seed <= 12; ++seed) {
    auto [cells, total] = explore(seed, 250);
    std::printf("%zu %ld\n", cells, total);
  }
}
