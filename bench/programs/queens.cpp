#include <cstdio>
#include <vector>

namespace {

// Bytes, since `vector<bool>` packs its bits.
using Flags = std::vector<char>;

struct Board {
  Flags columns, rising, falling;
};

long solutions(Board& board, long row) {
  long n = std::ssize(board.columns);
  if (row == n)
    return 1;
  long count = 0;
  for (long column = 0; column < n; ++column) {
    long up = row + column;
    long down = row + n - column;
    if (board.columns[column] || board.rising[up] || board.falling[down])
      continue;
    board.columns[column] = board.rising[up] = board.falling[down] = true;
    count += solutions(board, row + 1);
    board.columns[column] = board.rising[up] = board.falling[down] = false;
  }
  return count;
}

} // namespace

int main() {
  for (long n = 4; n <= 13; ++n) {
    Board board{Flags(n), Flags(2 * n), Flags(2 * n)};
    std::printf("%ld %ld\n", n, solutions(board, 0));
  }
}
