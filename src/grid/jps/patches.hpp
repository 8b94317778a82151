// Lets jump point search cross a weighted map that is of one weight but for a few patches.
//
// Jumping skips a cell's neighbours because another order of the same steps reaches them as cheaply.
// That holds wherever the cell and its eight neighbours all have the usual weight. So jumps stop at
// every other cell, and leave it in all directions: in a patch the search is A*, cell by cell.
// It takes a byte a cell.
#pragma once

#include <cstddef>
#include <optional>

#include "grid/grid_view.hpp"
#include "grid/jps/jump_lines.hpp"

namespace fewest::grid {

class Patches {
 public:
  // The weight that nearly all of a sample of the open cells have, if there is one.
  static std::optional<double> usual_weight_of(const GridView& view);

  // Nothing if the meter stopped.
  static std::optional<Patches> build(const GridView& view, double usual_weight, Meter& meter);

  // To be called after a cell has been opened, blocked or given another weight.
  void update(const BitGrid& open, Cell cell, double weight);

  [[nodiscard]] double usual_weight() const { return usual_weight_; }
  [[nodiscard]] const JumpLines& lines() const { return lines_; }
  [[nodiscard]] bool is_unusual(CellIndex cell) const { return unusual_[cell]; }

  // Whether a cell or one of its neighbours is open and of an unusual weight.
  [[nodiscard]] bool is_near(CellIndex cell) const { return lines_.extra_stops()[cell]; }
  [[nodiscard]] std::size_t near_cells() const { return near_cells_; }

 private:
  double usual_weight_ = 1;
  BitGrid unusual_;
  JumpLines lines_;
  std::size_t near_cells_ = 0;
};

}  // namespace fewest::grid
