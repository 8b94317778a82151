// A lower bound from pattern tables: the largest of several views of the board.
//
// A view turns the board by a symmetry that keeps the goal, and adds up the distances of one
// partition of its tiles. Everything that a move needs is worked out here, once, so that the search
// updates a view with a few loads and no branches.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tiles/frame.hpp"
#include "tiles/pattern_table.hpp"

namespace fewest::tiles {

// Where one pattern of one view stands.
struct Slot {
  CellSet cells = 0;
  std::uint16_t order = 0;  // Its bit within the plane.
  std::uint16_t distance = 0;
};

struct View {
  // A move, from one cell of the blank.
  struct alignas(16) Step {
    CellSet flip = 0;                      // The two cells, in the view.
    std::uint8_t cell = 0;                 // Where the tile is, on the board.
    std::uint8_t blank = 0;                // The same cell in the view.
    std::int16_t sign = 0;                 // 1 if the tile moves later in the view's order, else -1.
    std::array<std::uint8_t, 4> passed{};  // The board's cells that it passes; the blank's for none.
  };

  struct alignas(32) Tile {
    const Planes* planes = nullptr;
    const std::uint64_t* table = nullptr;
    std::uint32_t plane_words = 0;
    std::uint32_t slot = 0;
  };

  std::array<Step, std::size_t{max_table_cells} * 4> steps{};  // By blank * 4 + move.
  std::array<Tile, max_table_cells> tiles{};
  // How a pattern's order bit changes when one tile moves later past another; 0 across patterns.
  std::array<std::array<std::int16_t, 32>, max_table_cells> passing{};
};

class Heuristic {
 public:
  using Tables = std::vector<std::shared_ptr<const PatternTable>>;  // One partition.

  Heuristic(const Puzzle& puzzle, const std::vector<Tables>& partitions);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const std::vector<View>& views() const { return views_; }
  [[nodiscard]] std::size_t slot_count() const { return patterns_.size(); }

  struct Reading {
    std::vector<Slot> slots;
    std::vector<int> distances;  // By view.
    int estimate = 0;
  };
  [[nodiscard]] Reading read(const Position& position) const;

 private:
  struct Pattern {
    std::shared_ptr<const PatternTable> table;
    Symmetry symmetry;
    std::size_t view;
  };

  void add_view(const Symmetry& symmetry, const Tables& tables);

  Puzzle puzzle_;
  std::vector<Pattern> patterns_;  // By slot.
  std::vector<View> views_;
};

}  // namespace fewest::tiles
