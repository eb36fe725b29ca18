// Prices American put options on a binomial lattice, for a range of strikes and volatilities.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

struct Put {
  double spot, strike, rate, volatility, years;
};

double price(Put put, long steps) {
  double dt = put.years / static_cast<double>(steps);
  double up = std::exp(put.volatility * std::sqrt(dt));
  double growth = std::exp(put.rate * dt);
  double chance = (growth - 1.0 / up) / (up - 1.0 / up);
  std::vector<double> stock;
  for (long i = 0; i <= steps; ++i)
    stock.push_back(put.spot * std::pow(up, static_cast<double>(2 * i - steps)));
  std::vector<double> values(stock.size());
  std::ranges::transform(stock, values.begin(),
                         [&](double s) { return std::max(put.strike - s, 0.0); });
  for (long step = 0; step < steps; ++step) {
    for (long i = 0; i < steps - step; ++i) {
      stock[i] *= up;
      double held = (chance * values[i + 1] + (1.0 - chance) * values[i]) / growth;
      values[i] = std::max(held, put.strike - stock[i]);
    }
  }
  return values[0];
}

} // namespace

int main() {
  for (long strike = 80; strike <= 120; ++strike) {
    double total = 0.0;
    for (long percent = 15; percent < 45; ++percent)
      total += price(
          {100.0, static_cast<double>(strike), 0.04, static_cast<double>(percent) / 100.0, 1.5},
          800);
    std::printf("strike %ld: mean price %.3f\n", strike, total / 30.0);
  }
}
