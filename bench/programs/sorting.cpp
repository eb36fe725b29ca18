#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

struct Order {
  long price, id;
};

} // namespace

int main() {
  long state = 1;
  std::vector<Order> orders;
  for (long id = 0; id < 2'000'000; ++id) {
    state = state * 48271 % 2147483647;
    orders.push_back({state % 100'000, id});
  }
  std::ranges::stable_sort(orders,
                           [](const Order& a, const Order& b) { return a.price > b.price; });

  long check = 0;
  for (const Order& order : orders)
    check = (check * 31 + order.id) % 1'000'000'007;
  std::printf("%ld\n", check);
}
