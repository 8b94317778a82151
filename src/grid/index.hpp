// What preparing a map gives: one of two indexes, chosen by how many links its corners have.
//
// In mazes and dense clutter a corner sees few others, and a hierarchy over them is small and
// answers fastest. On open ground a corner sees dozens, and the hierarchy would be slower than no
// index; there, landmarks steer the jump search nearly straight to the goal.
#pragma once

#include <memory>

#include "grid/hierarchy.hpp"
#include "grid/landmarks.hpp"

namespace fewest::grid {

struct Plan {
  bool hierarchy = false;
  double price = 0;        // In seconds, roughly.
  double share_saved = 0;  // Of a query's time.
};

// From a sample of the corners.
Plan plan_index(const Ground& ground, const JumpLines& lines);

struct Prepared {
  std::unique_ptr<Hierarchy> hierarchy;
  std::unique_ptr<Landmarks> landmarks;

  // Null if the meter stopped. Throws std::bad_alloc past its memory budget.
  static std::unique_ptr<Prepared> build(const Plan& plan, const Ground& ground, const JumpLines& lines,
                                         const Lengths& lengths, fewest::detail::Meter& meter);

  [[nodiscard]] std::size_t bytes() const { return hierarchy ? hierarchy->bytes() : landmarks->bytes(); }
};

}  // namespace fewest::grid
