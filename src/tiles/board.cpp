#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include <fewest/search/error.hpp>
#include <fewest/tiles/board.hpp>

#include "tiles/moves.hpp"
#include "tiles/parity.hpp"

namespace fewest::tiles {
namespace {

Shape checked_shape(Shape shape) {
  if (shape.rows < 1 || shape.cols < 1)
    throw Error(ErrorCode::invalid_argument, fmt::format("a board cannot be {}x{}", shape.rows, shape.cols));
  if (std::int64_t{shape.rows} * shape.cols > Board::max_cells)
    throw Error(ErrorCode::too_large, fmt::format("a {}x{} board is too large: the limit is {} cells", shape.rows,
                                                  shape.cols, Board::max_cells));
  return shape;
}

std::string tile_in_words(int tile) { return tile == 0 ? "the blank" : fmt::format("tile {}", tile); }

void require_each_tile_once(const std::vector<int>& tiles) {
  const auto cells = static_cast<int>(tiles.size());
  std::vector<bool> seen(tiles.size());
  std::string fault;
  for (const int tile : tiles) {
    if (tile < 0 || tile >= cells) {
      if (fault.empty()) fault = fmt::format("tile {} does not belong among tiles 1 to {}", tile, cells - 1);
    } else {
      if (fault.empty() && seen[tile]) fault = tile_in_words(tile) + " is repeated";
      seen[tile] = true;
    }
  }
  if (fault.empty()) return;
  const auto missing = static_cast<int>(std::ranges::find(seen, false) - seen.begin());
  throw Error(ErrorCode::malformed, fmt::format("{}, and {} is missing", fault, tile_in_words(missing)));
}

// Walks clockwise from the top left, turning at the edge or at a cell that has its tile.
std::vector<int> spiral_tiles(Shape shape) {
  constexpr std::array<Move, 4> clockwise{right, down, left, up};
  std::vector<int> tiles(shape.cells());
  std::size_t turns = 0;
  for (int tile = 1, cell = 0; tile < shape.cells(); ++tile) {
    tiles[cell] = tile;
    int next = neighbour(shape, cell, clockwise[turns % 4]);
    while (next < 0 || tiles[next] != 0) next = neighbour(shape, cell, clockwise[++turns % 4]);
    cell = next;
  }
  return tiles;
}

std::vector<int> goal_tiles(Shape shape, Goal goal) {
  if (goal == Goal::spiral) return spiral_tiles(shape);
  std::vector<int> tiles(shape.cells());
  std::iota(tiles.begin(), tiles.end(), 0);
  if (goal == Goal::last) std::ranges::rotate(tiles, tiles.begin() + 1);
  return tiles;
}

}  // namespace

Board::Board(Shape shape, std::vector<int> tiles) : shape_(checked_shape(shape)), tiles_(std::move(tiles)) {
  if (std::cmp_not_equal(tiles_.size(), shape.cells()))
    throw Error(ErrorCode::malformed, fmt::format("a board of size {}x{} has {} cells, not {}", shape.rows, shape.cols,
                                                  shape.cells(), tiles_.size()));
  require_each_tile_once(tiles_);
  blank_ = static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin());
}

Board::Board(Shape shape, Goal goal) : Board(shape, goal_tiles(checked_shape(shape), goal)) {}

int Board::slide(char move) {
  const std::size_t index = move_letters.find(move);
  if (index == std::string_view::npos) return 0;
  const int cell = neighbour(shape_, blank_, static_cast<Move>(index));
  if (cell < 0) return 0;
  const int tile = tiles_[cell];
  std::swap(tiles_[blank_], tiles_[cell]);
  blank_ = cell;
  return tile;
}

bool Board::can_reach(const Board& goal) const { return shape_ == goal.shape_ && !why_unsolvable(*this, goal); }

}  // namespace fewest::tiles
