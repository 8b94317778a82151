// A sliding puzzle as a state space for the generic engine: the reference for the tuned solver, and
// what the textbook output, the comparison and the pictures run on.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fewest/detail/hash.hpp>
#include <fewest/tiles/solver.hpp>

#include "tiles/moves.hpp"

namespace fewest::tiles {

// Up to 16 cells, four bits each.
struct PackedTiles {
  static constexpr int max_cells = 16;
  std::uint64_t bits = 0;

  explicit PackedTiles(int /*cells*/) {}
  [[nodiscard]] int at(int cell) const { return static_cast<int>(bits >> cell * 4 & 15); }
  void toggle(int cell, int tile) { bits ^= static_cast<std::uint64_t>(tile) << cell * 4; }
  [[nodiscard]] std::uint64_t hash() const { return bits; }
  [[nodiscard]] int blank() const {
    constexpr std::uint64_t ones = 0x1111'1111'1111'1111;
    return std::countr_zero((bits - ones) & ~bits & ones << 3) / 4;
  }
  auto operator<=>(const PackedTiles&) const = default;
};

// Any number of cells.
struct ListedTiles {
  std::u16string tiles;

  explicit ListedTiles(int cells) : tiles(cells, 0) {}
  [[nodiscard]] int at(int cell) const { return tiles[cell]; }
  void toggle(int cell, int tile) { tiles[cell] ^= static_cast<char16_t>(tile); }
  [[nodiscard]] std::uint64_t hash() const { return detail::hash_value(tiles); }
  [[nodiscard]] int blank() const { return static_cast<int>(tiles.find(char16_t{0})); }
  auto operator<=>(const ListedTiles&) const = default;
};

template <class Tiles>
class Space {
 public:
  using State = Tiles;
  static constexpr bool undirected = true;
  static constexpr int max_ranked_cells = tiles::max_ranked_cells;

  explicit Space(const Board& goal, Metric metric = Metric::single_tile)
      : shape_(goal.shape()), runs_(metric == Metric::multi_tile), goal_(state_of(goal)), homes_(goal.tiles().size()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      homes_[goal.tiles()[cell]] = cell;
      neighbours_.emplace_back();
      for (const Move move : all_moves) neighbours_.back()[move] = neighbour(shape_, cell, move);
    }
  }

  [[nodiscard]] State state_of(const Board& board) const {
    State state(shape_.cells());
    for (int cell = 0; cell < shape_.cells(); ++cell) state.toggle(cell, board.tiles()[cell]);
    return state;
  }

  [[nodiscard]] Board board_of(const State& state) const {
    std::vector<int> tiles(shape_.cells());
    for (int cell = 0; cell < shape_.cells(); ++cell) tiles[cell] = state.at(cell);
    return {shape_, std::move(tiles)};
  }

  // The blank tries left, right, up, down.
  void successors(const State& state, auto emit) const {
    const int first = state.blank();
    for (const Move move : all_moves) {
      State next = state;
      for (int blank = first, cell = 0; (cell = neighbours_[blank][move]) >= 0; blank = cell) {
        next.toggle(blank, state.at(cell));
        next.toggle(cell, state.at(cell));
        emit(std::as_const(next));
        if (!runs_) break;
      }
    }
  }

  [[nodiscard]] bool is_goal(const State& state) const { return state == goal_; }
  [[nodiscard]] std::uint64_t hash(const State& state) const { return state.hash(); }

  // The Manhattan distance, shared among the tiles of the longest run.
  [[nodiscard]] std::int64_t estimate(const State& state) const {
    int moves = 0;
    for (int cell = 0; cell < shape_.cells(); ++cell)
      if (state.at(cell) != 0) moves += cell_distance(shape_, cell, homes_[state.at(cell)]);
    const int longest = runs_ ? std::max({shape_.rows, shape_.cols, 2}) - 1 : 1;
    return (moves + longest - 1) / longest;
  }

  // Boards are ranked in lexicographic order.
  [[nodiscard]] std::uint64_t size() const {
    std::uint64_t boards = 1;
    for (int factor = 2; factor <= shape_.cells(); ++factor) boards *= factor;
    return boards;
  }

  [[nodiscard]] std::uint64_t rank(const State& state) const {
    constexpr std::uint64_t ones = 0x1111'1111'1111'1111;
    std::uint64_t rank = 0;
    std::uint64_t smaller_used = 0;  // Four bits for each tile up to 15; larger ones are counted.
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int tile = state.at(cell);
      std::uint64_t earlier = tile < 16 ? smaller_used >> tile * 4 & 15 : 0;
      if (tile < 16) smaller_used += ones << 4 << tile * 4;
      for (int other = 0; tile >= 16 && other < cell; ++other) earlier += state.at(other) < tile ? 1 : 0;
      rank = rank * (shape_.cells() - cell) + tile - earlier;
    }
    return rank;
  }

  [[nodiscard]] State unrank(std::uint64_t rank) const {
    std::vector<int> tiles(shape_.cells());
    for (int cell = shape_.cells() - 1; cell >= 0; --cell) {
      tiles[cell] = static_cast<int>(rank % (shape_.cells() - cell));
      rank /= shape_.cells() - cell;
      for (int later = cell + 1; later < shape_.cells(); ++later) tiles[later] += tiles[later] >= tiles[cell] ? 1 : 0;
    }
    return state_of(Board(shape_, std::move(tiles)));
  }

 private:
  Shape shape_;
  bool runs_;
  State goal_;
  std::vector<int> homes_;
  std::vector<std::array<int, 4>> neighbours_;
};

}  // namespace fewest::tiles
