#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

using Board = std::vector<std::vector<char>>;
constexpr long side = 32;

Board advanced(const Board& board) {
  Board next(side, std::vector<char>(side));
  for (long y = 0; y < side; ++y) {
    for (long x = 0; x < side; ++x) {
      long near = 0;
      for (long dy = -1; dy <= 1; ++dy)
        for (long dx = -1; dx <= 1; ++dx)
          near += board[(y + dy + side) % side][(x + dx + side) % side];
      next[y][x] = near == 3 || (near == 4 && board[y][x]);
    }
  }
  return next;
}

std::string picture(const Board& board) {
  std::string text;
  for (const std::vector<char>& row : board) {
    for (char alive : row)
      text += alive ? '#' : '.';
    text += '\n';
  }
  return text;
}

} // namespace

int main() {
  long state = 11;
  for (long game = 0; game < 100; ++game) {
    Board board(side, std::vector<char>(side));
    for (std::vector<char>& row : board) {
      for (char& cell : row) {
        state = state * 48271 % 2147483647;
        cell = state % 3 == 0;
      }
    }
    std::unordered_map<std::string, long> seen;
    while (true) {
      auto [entry, isNew] = seen.try_emplace(picture(board), std::ssize(seen));
      if (!isNew) {
        std::printf("game %3ld settles at %5ld, period %ld\n%s", game, entry->second,
                    std::ssize(seen) - entry->second, entry->first.c_str());
        break;
      }
      board = advanced(board);
    }
  }
}
