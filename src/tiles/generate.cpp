#include "tiles/generate.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fewest/tiles/generate.hpp>

#include "tiles/moves.hpp"

namespace fewest::tiles {

// Exchanging the first two tiles pairs each unsolvable board with a solvable one of its own.
Board random_board(const Board& goal, support::Random& random) {
  const Shape shape = goal.shape();
  std::vector<int> tiles = goal.tiles();
  if (shape.rows == 1 || shape.cols == 1) {
    std::erase(tiles, 0);
    tiles.insert(tiles.begin() + random.below(shape.cells()), 0);
    return {shape, tiles};
  }
  random.shuffle(tiles);
  if (Board board(shape, tiles); board.can_reach(goal)) return board;
  std::swap(tiles[tiles[0] == 0 ? 2 : 0], tiles[tiles[1] == 0 ? 2 : 1]);
  return {shape, tiles};
}

Board generate(const Board& goal, std::uint64_t seed) {
  support::Random random(seed);
  return random_board(goal, random);
}

Board scrambled(Board board, int moves, support::Random& random) {
  for (Move last = all_moves.size(); moves > 0; --moves) {
    Moves choices;
    for (const Move move : all_moves)
      if (opposite(move) != last && neighbour(board.shape(), board.blank(), move) >= 0) choices.push_back(move);
    if (choices.empty()) break;
    last = choices[random.below(choices.size())];
    board.slide(move_letters[last]);
  }
  return board;
}

}  // namespace fewest::tiles
