#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

struct Item {
  long weight, value;
};

long bestValue(const std::vector<Item>& items, long capacity) {
  std::vector<long> best(capacity + 1);
  for (Item item : items)
    for (long room = capacity; room >= item.weight; --room)
      best[room] = std::max(best[room], best[room - item.weight] + item.value);
  return best[capacity];
}

} // namespace

int main() {
  long state = 1;
  std::vector<Item> items;
  for (long i = 0; i < 25'000; ++i) {
    state = state * 48271 % 2147483647;
    items.push_back({1 + state % 500, 1 + state / 500 % 1000});
  }
  std::printf("%ld\n", bestValue(items, 50'000));
}
