#include <cstdio>
#include <numeric>
#include <vector>

namespace {

using Matrix = std::vector<std::vector<double>>;

Matrix filled(size_t n, size_t shift) {
  Matrix m(n, std::vector<double>(n));
  for (size_t i = 0; i < n; ++i)
    for (size_t j = 0; j < n; ++j)
      m[i][j] = static_cast<double>((i * j + shift) % 7);
  return m;
}

Matrix product(const Matrix& a, const Matrix& b) {
  size_t n = a.size();
  Matrix c(n, std::vector<double>(n));
  for (size_t i = 0; i < n; ++i) {
    for (size_t k = 0; k < n; ++k) {
      double factor = a[i][k];
      for (size_t j = 0; j < n; ++j)
        c[i][j] += factor * b[k][j];
    }
  }
  return c;
}

} // namespace

int main() {
  double total = 0;
  for (size_t round = 0; round < 10; ++round)
    for (const std::vector<double>& row : product(filled(400, round), filled(400, 1)))
      total += std::accumulate(row.begin(), row.end(), 0.0);
  std::printf("%.1f\n", total);
}
