// Groups request times by URL, and lists the URLs with the worst 95th percentile.
#include <algorithm>
#include <cstdio>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

struct Summary {
  std::string url;
  long count, median, slow;
};

long next(long& state, long limit) {
  state = state * 48271 % 2147483647;
  return state % limit;
}

} // namespace

int main() {
  std::vector<std::string> areas{"users", "orders", "products", "invoices", "reviews"};
  long state = 11;
  std::unordered_map<std::string, std::vector<long>> times;
  for (long i = 0; i < 1'500'000; ++i) {
    const std::string& area = areas[next(state, std::ssize(areas))];
    long id = next(state, 800);
    long spread = 100 + next(state, 50'000);
    long micros = 2000 + next(state, spread);
    times["/api/" + area + "/" + std::to_string(id)].push_back(micros);
  }

  std::vector<Summary> summaries;
  for (const auto& [url, samples] : times) {
    std::vector<long> sorted = samples;
    std::ranges::sort(sorted);
    long count = std::ssize(sorted);
    summaries.push_back({url, count, sorted[count / 2], sorted[count * 95 / 100]});
  }
  std::ranges::sort(summaries, [](const Summary& a, const Summary& b) {
    return a.slow > b.slow || (a.slow == b.slow && a.url < b.url);
  });

  std::printf("%zu URLs\n", summaries.size());
  for (const Summary& row : std::span(summaries).first(20))
    std::printf("%-20s%6ld%8ld%8ld\n", row.url.c_str(), row.count, row.median, row.slow);
}
