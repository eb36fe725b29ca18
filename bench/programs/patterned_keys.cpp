#include <cstdio>
#include <unordered_map>
#include <utility>

namespace {

using Point = std::pair<long, long>;

struct PointHash {
  size_t operator()(const Point& point) const { return point.first * 1000003 ^ point.second; }
};

long valueOr(const auto& map, const auto& key, long fallback) {
  auto found = map.find(key);
  return found == map.end() ? fallback : found->second;
}

} // namespace

int main() {
  std::unordered_map<long, long> high;
  for (long i = 0; i < 1'000'000; ++i)
    high[i << 32] = i;
  long total = 0;
  for (long i = 0; i < 2'000'000; ++i)
    total += valueOr(high, (i * 7 % 2'000'000) << 32, 1);

  std::unordered_map<Point, long, PointHash> grid;
  for (long x = 0; x < 1000; ++x)
    for (long y = 0; y < 1000; ++y)
      grid[{x, y}] = valueOr(grid, Point(x - 1, y), y) + 1;

  std::unordered_map<long, long> window;
  for (long i = 0; i < 4'000'000; ++i) {
    window[i * 1024] = i;
    if (auto removed = window.extract((i - 1000) * 1024))
      total += removed.mapped();
  }
  std::printf("%ld %ld %zu\n", total, grid[{999, 999}], window.size());
}
