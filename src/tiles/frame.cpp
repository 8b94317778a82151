#include "tiles/frame.hpp"

#include <array>
#include <numeric>

namespace fewest::tiles {
namespace {

std::array<Symmetry, 8> all_symmetries() {
  std::array<Symmetry, 8> all;
  for (unsigned bits = 0; bits < all.size(); ++bits) all[bits] = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
  return all;
}

}  // namespace

int Symmetry::of_cell(Shape shape, int cell) const {
  int row = cell / shape.cols;
  int col = cell % shape.cols;
  if (transpose) std::swap(row, col);
  const Shape turned = of_shape(shape);
  if (flip_rows) row = turned.rows - 1 - row;
  if (flip_cols) col = turned.cols - 1 - col;
  return row * turned.cols + col;
}

Move Symmetry::of_move(Move move) const {
  constexpr std::array<Move, 4> transposed{up, down, left, right};
  if (transpose) move = transposed[move];
  const bool is_flipped = is_vertical(move) ? flip_rows : flip_cols;
  return is_flipped ? opposite(move) : move;
}

std::vector<Symmetry> Puzzle::symmetries() const {
  std::vector<Symmetry> kept;
  for (const Symmetry& symmetry : all_symmetries())
    if (symmetry.of_shape(shape) == shape && symmetry.of_cell(shape, blank_home) == blank_home)
      kept.push_back(symmetry);
  return kept;
}

Position Position::solved(const Puzzle& puzzle) {
  Position position{std::vector<std::uint16_t>(puzzle.shape.cells()), puzzle.blank_home};
  std::iota(position.tiles.begin(), position.tiles.end(), 0);
  return position;
}

Frame::Frame(const Board& goal, Metric metric) : goal_(goal), home_of_(goal.tiles().size()) {
  const Shape shape = goal.shape();
  int least_home = shape.cells();
  for (const Symmetry& symmetry : all_symmetries()) {
    const Puzzle turned{symmetry.of_shape(shape), symmetry.of_cell(shape, goal.blank()), metric};
    if (turned.shape.cols > turned.shape.rows || turned.blank_home >= least_home) continue;
    least_home = turned.blank_home;
    turn_ = symmetry;
    puzzle_ = turned;
  }
  for (int cell = 0; cell < shape.cells(); ++cell)
    home_of_[goal.tiles()[cell]] = static_cast<std::uint16_t>(turn_.of_cell(shape, cell));
}

Position Frame::position_of(const Board& board) const {
  assert(board.shape() == goal_.shape());
  const Shape shape = board.shape();
  Position position{std::vector<std::uint16_t>(board.tiles().size()), turn_.of_cell(shape, board.blank())};
  for (int cell = 0; cell < shape.cells(); ++cell)
    position.tiles[turn_.of_cell(shape, cell)] = home_of_[board.tiles()[cell]];
  return position;
}

Board Frame::board_of(const Position& position) const {
  const Shape shape = goal_.shape();
  std::vector<int> tile_at_home(home_of_.size());
  for (int tile = 0; tile < shape.cells(); ++tile) tile_at_home[home_of_[tile]] = tile;
  std::vector<int> tiles(home_of_.size());
  for (int cell = 0; cell < shape.cells(); ++cell)
    tiles[cell] = tile_at_home[position.tiles[turn_.of_cell(shape, cell)]];
  return {shape, std::move(tiles)};
}

std::string Frame::letters_of(const Moves& moves) const {
  std::array<char, 4> letter_of{};
  for (const Move move : all_moves) letter_of[turn_.of_move(move)] = move_letters[move];
  std::string letters;
  letters.reserve(moves.size());
  for (const Move move : moves) letters += letter_of[move];
  return letters;
}

}  // namespace fewest::tiles
