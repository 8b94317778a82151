// A sliding puzzle as a state space for the generic engine. It is the reference that the tuned solver is
// tested against, and what a chosen or observed method runs on.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fewest/detail/hash.hpp>
#include <fewest/search/permutations.hpp>
#include <fewest/tiles/solver.hpp>

#include "tiles/moves.hpp"

namespace fewest::tiles {

inline constexpr int max_ranked_cells = max_permutation_size;

// A board of up to 16 cells in one word, four bits a cell.
struct PackedTiles {
  static constexpr int max_cells = 16;
  std::uint64_t bits = 0;

  explicit PackedTiles([[maybe_unused]] int cells) { assert(cells <= max_cells); }
  [[nodiscard]] int at(int cell) const { return static_cast<int>((bits >> (cell * 4)) & 0xF); }
  void toggle(int cell, int tile) { bits ^= static_cast<std::uint64_t>(tile) << (cell * 4); }
  [[nodiscard]] std::uint64_t hash() const { return bits; }

  // When 1 is taken from every cell, the lowest one whose top bit turns on is the lowest that was zero.
  [[nodiscard]] int blank() const {
    constexpr std::uint64_t low_bits = 0x1111'1111'1111'1111;
    constexpr std::uint64_t top_bits = low_bits << 3;
    const std::uint64_t turned_on = (bits - low_bits) & ~bits;
    return std::countr_zero(turned_on & top_bits) / 4;
  }

  auto operator<=>(const PackedTiles&) const = default;
};

// A board of any size, two bytes a cell.
struct ListedTiles {
  std::u16string tiles;

  explicit ListedTiles(int cells) : tiles(cells, 0) {}
  [[nodiscard]] int at(int cell) const { return tiles[cell]; }
  void toggle(int cell, int tile) { tiles[cell] ^= static_cast<char16_t>(tile); }
  [[nodiscard]] std::uint64_t hash() const { return detail::hash_value(tiles); }
  [[nodiscard]] int blank() const { return static_cast<int>(tiles.find(char16_t{0})); }
  auto operator<=>(const ListedTiles&) const = default;
};

// `Tiles` is PackedTiles or ListedTiles. Their toggle() is an exclusive or, and the blank is 0, so it
// puts a tile into an empty cell or takes it out again.
template <class Tiles>
class Space {
 public:
  using State = Tiles;
  static constexpr bool undirected = true;

  explicit Space(const PartialGoal& goal, Metric metric = Metric::single_tile)
      : shape_(goal.shape()),
        is_multi_tile_(metric == Metric::multi_tile),
        is_whole_(goal.is_whole()),
        goal_(state_of(goal.example())),
        homes_(goal.tiles().size(), anywhere),
        neighbours_(neighbour_table(shape_)) {
    for (int cell = 0; cell < shape_.cells(); ++cell)
      if (goal.tiles()[cell] != PartialGoal::any) homes_[goal.tiles()[cell]] = cell;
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

  // The blank tries left, right, up and down, in that order, and the shortest run first.
  void successors(const State& state, auto emit) const {
    const int first_blank = state.blank();
    for (const Move move : all_moves) {
      State next = state;
      int blank = first_blank;
      for (int cell = neighbours_[blank][move]; cell >= 0; cell = neighbours_[cell][move]) {
        next.toggle(blank, state.at(cell));
        next.toggle(cell, state.at(cell));
        emit(std::as_const(next));
        if (!is_multi_tile_) break;
        blank = cell;
      }
    }
  }

  [[nodiscard]] bool is_goal(const State& state) const {
    if (is_whole_) return state == goal_;
    for (int cell = 0; cell < shape_.cells(); ++cell)
      if (homes_[state.at(cell)] != cell && homes_[state.at(cell)] != anywhere) return false;
    return true;
  }

  [[nodiscard]] std::uint64_t hash(const State& state) const { return state.hash(); }

  // The tiles' Manhattan distances, divided by the most tiles that one move can slide.
  [[nodiscard]] std::int64_t estimate(const State& state) const {
    int distance = 0;
    for (int cell = 0; cell < shape_.cells(); ++cell)
      if (state.at(cell) != 0 && homes_[state.at(cell)] != anywhere)
        distance += cell_distance(shape_, cell, homes_[state.at(cell)]);
    const int longest_run = is_multi_tile_ ? std::max({shape_.rows - 1, shape_.cols - 1, 1}) : 1;
    return (distance + longest_run - 1) / longest_run;
  }

  // Boards are ranked in lexicographic order, solvable or not. That serves up to max_ranked_cells.
  [[nodiscard]] std::uint64_t size() const { return detail::factorials.at(shape_.cells()); }

  [[nodiscard]] std::uint64_t rank(const State& state) const {
    std::array<int, max_ranked_cells> tiles;
    for (int cell = 0; cell < shape_.cells(); ++cell) tiles[cell] = state.at(cell);
    return rank_permutation(std::span(tiles).first(shape_.cells()));
  }

  [[nodiscard]] State unrank(std::uint64_t rank) const {
    std::array<int, max_ranked_cells> tiles;
    unrank_permutation(rank, std::span(tiles).first(shape_.cells()));
    State state(shape_.cells());
    for (int cell = 0; cell < shape_.cells(); ++cell) state.toggle(cell, tiles[cell]);
    return state;
  }

 private:
  static constexpr int anywhere = -1;

  Shape shape_;
  bool is_multi_tile_;
  bool is_whole_;
  State goal_;
  std::vector<int> homes_;  // By tile.
  std::vector<Neighbours> neighbours_;
};

}  // namespace fewest::tiles
