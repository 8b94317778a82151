// Expands IDA* nodes of the multi-tile metric a batch at a time, in stages as Expander does.
//
// A shortest solution never slides along the same axis twice running, so a node's children all lie
// along the other one. The bound is the largest of the views' distances.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tiles/frame.hpp"
#include "tiles/run_table.hpp"

namespace fewest::tiles {

// A table, and a symmetry to see the board through.
struct RunView {
  std::shared_ptr<const RunTable> table;
  RunTable::Cells tiles{};  // The tile that stands for each of the pattern's.
  std::array<std::uint8_t, max_table_cells> seen{};
};

struct RunHeuristic {
  static constexpr std::size_t max_views = 8;

  RunHeuristic(const Puzzle& solved, std::span<const std::shared_ptr<const RunTable>> tables);

  Puzzle puzzle;
  std::vector<RunView> views;
};

class RunExpander {
 public:
  using Guide = const RunHeuristic*;
  static constexpr std::size_t batch = 32;
  static constexpr std::size_t most_children = batch * (max_table_cells / 2 + 1);
  static constexpr unsigned move_bits = 5;  // A move is the cell that the blank goes to.

  struct Node {
    std::uint64_t moves;
    std::uint16_t depth;
    std::uint16_t bound;
    std::array<std::uint8_t, max_table_cells> tiles;
    std::array<std::uint8_t, max_table_cells> cells;  // By tile.
    std::array<std::uint8_t, RunHeuristic::max_views> distances;
    std::uint8_t banned;  // A bit for each move along the axis that led here.
  };

  class Root {
   public:
    Root(Guide guide, const Position& position);
    [[nodiscard]] int estimate() const { return estimate_; }
    [[nodiscard]] Node node(int bound) const;

   private:
    Node node_{};
    int estimate_ = 0;
  };

  explicit RunExpander(Guide guide);

  std::uint64_t generated = 0;

  // Writes the children that are within the bound, and returns how many there are.
  std::size_t expand(std::span<const Node> parents, Node* children);

  static void replay(Guide guide, unsigned move, Position& position, Moves& moves);

 private:
  std::size_t list_children(std::span<const Node> parents, Node* children) const;
  std::size_t sift(std::size_t view, std::size_t live, Node* children);

  const RunHeuristic& heuristic_;
  std::array<std::array<int, 4>, max_table_cells> neighbours_{};
  std::array<std::uint16_t, most_children> live_{};
  std::array<std::size_t, most_children> entries_{};
};

}  // namespace fewest::tiles
