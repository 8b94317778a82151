#include "tiles/generate.hpp"

#include <cassert>
#include <optional>
#include <utility>
#include <vector>

#include <fewest/detail/hash.hpp>
#include <fewest/tiles/generate.hpp>

#include "tiles/moves.hpp"

namespace fewest::tiles {

Board random_board(const Board& goal, support::Random& random) {
  const Shape shape = goal.shape();
  std::vector<int> tiles = goal.tiles();
  // Tiles in a single line cannot pass each other, so only the blank's place is free.
  if (shape.rows == 1 || shape.cols == 1) {
    std::erase(tiles, 0);
    tiles.insert(tiles.begin() + random.below(shape.cells()), 0);
    return {shape, tiles};
  }
  random.shuffle(tiles);
  if (Board board(shape, tiles); board.can_reach(goal)) return board;

  // Exchanging the first two tiles pairs each unsolvable board with a solvable one of its own, so the
  // draw stays uniform. Cell 2 stands in for whichever of cells 0 and 1 holds the blank.
  const int first = tiles[0] == 0 ? 2 : 0;
  const int second = tiles[1] == 0 ? 2 : 1;
  std::swap(tiles[first], tiles[second]);
  Board board(shape, tiles);
  assert(board.can_reach(goal));
  return board;
}

Board generate(const Board& goal, std::uint64_t seed, std::uint64_t index) {
  support::Random random(index == 0 ? seed : detail::mix(detail::mix(seed) + index));
  return random_board(goal, random);
}

Board random_walk(Board board, int steps, support::Random& random) {
  for (std::optional<Move> last; steps > 0; --steps) {
    Moves choices;
    for (const Move move : all_moves)
      if (opposite(move) != last && neighbour(board.shape(), board.blank(), move) >= 0) choices.push_back(move);
    if (choices.empty()) break;
    last = choices[random.below(choices.size())];
    board.slide(move_letters[*last]);
  }
  return board;
}

}  // namespace fewest::tiles
