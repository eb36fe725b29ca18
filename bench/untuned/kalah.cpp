// Rates the opening moves of the board game Kalah, by an alpha-beta search.
#include <algorithm>
#include <array>
#include <cstdio>

namespace {

constexpr long store = 6;

// Pits 0 to 5 and store 6 belong to the player to move; 7 to 13 belong to the other one.
struct Board {
  std::array<long, 14> pits;
};

Board turned(const Board& board) {
  Board other = board;
  for (long i = 0; i < 14; ++i)
    other.pits[i] = board.pits[(i + 7) % 14];
  return other;
}

long search(const Board& board, long depth, long alpha, long beta);

long rateMove(const Board& before, long start, long depth, long alpha, long beta) {
  Board board = before;
  long pit = start;
  board.pits[start] = 0;
  for (long i = 0; i < before.pits[start]; ++i) {
    pit = (pit + 1) % 13;
    ++board.pits[pit];
  }
  if (pit == store)
    return search(board, depth - 1, alpha, beta);
  if (pit < store && board.pits[pit] == 1) {
    board.pits[store] += board.pits[12 - pit] + 1;
    board.pits[12 - pit] = 0;
    board.pits[pit] = 0;
  }
  return -search(turned(board), depth - 1, -beta, -alpha);
}

long search(const Board& board, long depth, long alpha, long beta) {
  long lead = board.pits[store] - board.pits[13];
  if (depth == 0)
    return lead;
  long best = -100;
  for (long pit = 0; pit < store && best < beta; ++pit)
    if (board.pits[pit] != 0)
      best = std::max(best, rateMove(board, pit, depth, std::max(alpha, best), beta));
  return best == -100 ? lead : best;
}

} // namespace

int main() {
  Board board{{4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0}};
  for (long pit = 0; pit < store; ++pit)
    std::printf("%ld %ld\n", pit, rateMove(board, pit, 12, -100, 100));
}
