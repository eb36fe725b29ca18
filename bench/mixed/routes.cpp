#include <climits>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>
#include <vector>

namespace {

struct Road {
  long to, length;
};

std::vector<long> distancesFrom(const std::vector<std::vector<Road>>& roads, long start) {
  using Entry = std::pair<long, long>;
  std::vector<long> best(roads.size(), LONG_MAX);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  best[start] = 0;
  heap.emplace(0, start);
  while (!heap.empty()) {
    auto [distance, town] = heap.top();
    heap.pop();
    if (distance > best[town])
      continue;
    for (Road road : roads[town]) {
      long through = distance + road.length;
      if (through < best[road.to]) {
        best[road.to] = through;
        heap.emplace(through, road.to);
      }
    }
  }
  return best;
}

} // namespace

int main() {
  constexpr long towns = 30'000;
  std::vector<std::vector<Road>> roads(towns);
  long state = 7;
  for (long town = 0; town < towns; ++town) {
    for (long reach : {1, 50, 3000}) {
      state = state * 48271 % 2147483647;
      long other = (town + 1 + state % reach) % towns;
      long length = 1 + state / 3000 % 900;
      roads[town].push_back({other, length});
      roads[other].push_back({town, length});
    }
  }
  for (long depot = 0; depot < towns; depot += 1200) {
    std::vector<long> best = distancesFrom(roads, depot);
    double mean = static_cast<double>(std::accumulate(best.begin(), best.end(), 0L)) / towns;
    std::ranges::sort(best);
    std::printf("%6ld mean %9.2f median %6ld worst %6ld\n", depot, mean, best[towns / 2],
                best.back());
  }
}
