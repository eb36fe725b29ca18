#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

namespace {

using Plate = std::vector<std::vector<double>>;

void relax(const Plate& plate, Plate& next) {
  for (size_t y = 1; y < plate.size() - 1; ++y) {
    for (size_t x = 1; x < plate[y].size() - 1; ++x) {
      double around = plate[y - 1][x] + plate[y + 1][x] + plate[y][x - 1] + plate[y][x + 1];
      next[y][x] = plate[y][x] + 0.2 * (around - 4 * plate[y][x]);
    }
  }
}

} // namespace

int main() {
  Plate plate(200, std::vector<double>(300, 20.0));
  std::ranges::fill(plate[0], 100.0);
  Plate next = plate;
  for (long step = 0; step < 10'000; ++step) {
    relax(plate, next);
    plate.swap(next);
  }

  double total = 0;
  for (const std::vector<double>& row : plate)
    total += std::accumulate(row.begin(), row.end(), 0.0);
  std::printf("%.4f %.1f\n", plate[50][150], total);
}
