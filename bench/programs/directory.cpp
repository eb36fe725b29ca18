#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

namespace {

struct Person {
  std::string name;
  long age;
};

long next(long& state) {
  state = state * 48271 % 2147483647;
  return state;
}

} // namespace

int main() {
  long state = 1;
  std::vector<Person> people;
  for (long i = 0; i < 400'000; ++i) {
    std::string name;
    for (long length = 4 + next(state) % 9; length > 0; --length)
      name += static_cast<char>('a' + next(state) % 26);
    people.push_back({std::move(name), next(state) % 90});
  }
  std::ranges::sort(people, [](const Person& a, const Person& b) { return a.name < b.name; });
  std::ranges::stable_sort(people, [](const Person& a, const Person& b) { return a.age < b.age; });

  long check = 0;
  for (const Person& person : people)
    check = (check * 31 + person.name[3] + person.age) % 1'000'000'007;
  std::printf("%s %s %ld\n", people.front().name.c_str(), people.back().name.c_str(), check);
}
