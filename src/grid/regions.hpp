// The connected regions of a map as it was at one time: a label for each run of open cells in a row.
// Closing cells, or opening them again, cannot join regions, so different labels still mean no route.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/steps.hpp"

namespace fewest::grid {

class Regions {
 public:
  // Only squeezing joins cells that touch at a corner alone.
  Regions(const BitGrid& open, Diagonals diagonals);

  static std::size_t bytes_for(const BitGrid& open);

  [[nodiscard]] bool was_open(Cell cell) const { return open_.at(cell); }
  [[nodiscard]] bool may_join(std::span<const Cell> starts, std::span<const Cell> goals) const;

  // The cells in the starts' regions that are nearest to any goal in a straight line.
  [[nodiscard]] std::vector<Cell> nearest(std::span<const Cell> starts, std::span<const Cell> goals) const;

  // Calls `visit(first cell, last column, label)` for each run.
  void for_each_run(auto visit) const {
    std::vector<Run> runs;
    for (int row = 0; row < open_.rows; ++row) {
      runs_of(row, runs);
      for (const Run& run : runs) visit(Cell{row, run.first}, run.last, labels_[run.number]);
    }
  }

 private:
  struct Run {
    int first, last;  // Columns.
    std::uint32_t number;
  };

  void runs_of(int row, std::vector<Run>& runs) const;
  [[nodiscard]] std::uint32_t label_of(Cell cell) const;
  [[nodiscard]] std::vector<std::uint32_t> labels_of(std::span<const Cell> cells) const;

  BitGrid open_;
  std::vector<std::uint32_t> runs_before_;  // For each word.
  std::vector<std::uint32_t> labels_;       // For each run.
};

}  // namespace fewest::grid
