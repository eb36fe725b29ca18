#include <algorithm>
#include <cstdio>
#include <limits>
#include <utility>
#include <vector>

namespace {

using Sample = std::vector<double>;

struct Cluster {
  Sample centre;
  long members = 0;
};

size_t nearest(const std::vector<Cluster>& clusters, const Sample& sample) {
  size_t best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (size_t i = 0; i < clusters.size(); ++i) {
    double distance = 0;
    for (size_t k = 0; k < sample.size(); ++k) {
      double apart = sample[k] - clusters[i].centre[k];
      distance += apart * apart;
    }
    if (distance < least) {
      best = i;
      least = distance;
    }
  }
  return best;
}

std::vector<Cluster> improved(const std::vector<Cluster>& clusters,
                              const std::vector<Sample>& samples) {
  std::vector<Cluster> next(clusters.size(), {Sample(samples[0].size())});
  for (const Sample& sample : samples) {
    Cluster& cluster = next[nearest(clusters, sample)];
    ++cluster.members;
    for (size_t k = 0; k < sample.size(); ++k)
      cluster.centre[k] += sample[k];
  }
  for (Cluster& cluster : next)
    for (double& value : cluster.centre)
      value /= static_cast<double>(std::max(cluster.members, 1L));
  return next;
}

} // namespace

int main() {
  long state = 5;
  std::vector<Sample> samples;
  for (long i = 0; i < 30'000; ++i) {
    Sample sample;
    for (long k = 0; k < 6; ++k) {
      state = state * 48271 % 2147483647;
      sample.push_back(static_cast<double>(i % 13 * (k + 2) % 7) +
                       static_cast<double>(state) / 500'000'000);
    }
    samples.push_back(std::move(sample));
  }
  std::vector<Cluster> clusters;
  for (size_t i = 0; i < 20; ++i)
    clusters.push_back({samples[i]});
  for (long round = 0; round < 130; ++round)
    clusters = improved(clusters, samples);
  std::ranges::stable_sort(
      clusters, [](const Cluster& a, const Cluster& b) { return a.members > b.members; });
  for (const Cluster& cluster : clusters) {
    std::printf("%6ld", cluster.members);
    for (double value : cluster.centre)
      std::printf(" %7.3f", value);
    std::putchar('\n');
  }
}
