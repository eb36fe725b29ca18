#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <optional>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

struct Team {
  std::string name;
  long played, points, scored, conceded;
  long difference() const { return scored - conceded; }
};
using Teams = std::unordered_map<std::string, Team>;

const char* const results =
    "Ashford 2 - 1 Brook\nCarden 0 - 0 Dunmore\nBROOK 3 - 3 carden\n"
    "Dunmore 1 - 4 Ashford\n  Elm 2 - 0 Brook\nAshford x - 1 Elm\n\nCarden 1 - 2 Elm\n";

std::string capitalised(std::string name) {
  for (char& c : name)
    c = static_cast<char>(&c == name.data() ? std::toupper(c) : std::tolower(c));
  return name;
}

void record(Teams& teams, const std::string& rawName, long scored, long conceded) {
  std::string name = capitalised(rawName);
  Team& team = teams[name];
  team.name = name;
  team.played += 1;
  team.scored += scored;
  team.conceded += conceded;
  team.points += scored > conceded ? 3 : scored == conceded ? 1 : 0;
}

std::optional<long> parse(const std::string& text) {
  long value = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && *end == 0 ? std::optional(value) : std::nullopt;
}

bool addMatch(Teams& teams, const std::string& line) {
  std::vector<std::string> words;
  std::istringstream in(line);
  for (std::string word; in >> word;)
    words.push_back(word);
  if (words.size() != 5 || words[2] != "-")
    return false;
  std::optional<long> home = parse(words[1]);
  std::optional<long> away = parse(words[3]);
  if (!home || !away)
    return false;
  record(teams, words[0], *home, *away);
  record(teams, words[4], *away, *home);
  return true;
}

bool ranksHigher(const Team& a, const Team& b) {
  if (a.points != b.points)
    return a.points > b.points;
  if (a.difference() != b.difference())
    return a.difference() > b.difference();
  return a.name < b.name;
}

} // namespace

int main() {
  Teams teams;
  std::vector<std::string> skipped;
  std::istringstream in(results);
  for (std::string line; std::getline(in, line);)
    if (!line.empty() && !addMatch(teams, line))
      skipped.push_back(line);

  std::vector<Team> table;
  table.reserve(teams.size());
  for (const auto& [name, team] : teams)
    table.push_back(team);
  std::ranges::sort(table, ranksHigher);
  int place = 0;
  for (const Team& team : table)
    std::printf("%d. %-10s%3ld%+4ld%4ld\n", ++place, team.name.c_str(), team.played,
                team.difference(), team.points);
  for (const std::string& line : skipped)
    std::printf("skipped: %s\n", line.c_str());
}
