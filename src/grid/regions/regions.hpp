// The connected regions of a map as it was at one time: a label for each run of open cells in a row.
// It takes 4 bytes a run and 1.5 bits a cell.
//
// Closing cells, or opening them again, cannot join regions, so different labels still mean no route.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/steps.hpp"

namespace fewest::grid {

class Regions {
 public:
  struct Run {
    int first, last;       // Columns.
    std::uint32_t number;  // Runs are numbered in reading order.
  };

  // Nothing if the meter stopped. Only squeezing joins cells that touch at a corner alone.
  static std::optional<Regions> build(const BitGrid& open, Diagonals diagonals, Meter& meter);

  [[nodiscard]] const Layout& layout() const { return open_; }
  [[nodiscard]] bool was_open(Cell cell) const { return open_.at(cell); }

  // These take only cells that were open.
  [[nodiscard]] bool may_join(std::span<const Cell> starts, std::span<const Cell> goals) const;
  [[nodiscard]] std::vector<std::uint32_t> sorted_labels_of(std::span<const Cell> cells) const;

  [[nodiscard]] std::uint32_t label_of(const Run& run) const { return labels_[run.number]; }
  void runs_of(int row, std::vector<Run>& runs) const;

  // Calls `visit(first cell, last column, label)` for each run. False if the meter stopped first.
  [[nodiscard]] bool for_each_run(Meter& meter, auto visit) const {
    std::vector<Run> runs;
    return for_each_row(open_, meter, [&](int row) {
      runs_of(row, runs);
      for (const Run& run : runs) visit(Cell{row, run.first}, run.last, label_of(run));
    });
  }

 private:
  explicit Regions(const BitGrid& open) : open_(open), runs_before_(open.words().size()) {}

  std::uint32_t root_of(std::uint32_t run);
  void join_touching(std::span<const Run> upper, std::span<const Run> lower, int gap);
  [[nodiscard]] std::uint32_t label_of(Cell cell) const;

  BitGrid open_;
  std::vector<std::uint32_t> runs_before_;  // For each word.
  std::vector<std::uint32_t> labels_;       // For each run: the first run of its region.
};

}  // namespace fewest::grid
