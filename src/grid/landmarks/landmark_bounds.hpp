// Chooses the few landmarks that say most about one query, and works out their bounds for its goals.
//
// Tables hold only the tiles' borders. But a route to a goal leaves the borders for the last time at
// some cell round the goal's own tile, so the distances within that tile complete each bound.
#pragma once

#include <span>
#include <vector>

#include "grid/costs/bound_kernel.hpp"
#include "grid/costs/surroundings.hpp"
#include "grid/landmarks/landmarks.hpp"

namespace fewest::grid {

class LandmarkBounds {
 public:
  // Valid until the next call.
  std::span<const LandmarkBound> choose(const Landmarks& landmarks, const GridView& view, Cell start,
                                        std::span<const Cell> goals);

 private:
  struct Candidate {
    LandmarkBound bound;
    double at_start;
  };

  void consider(const Border* table, double sign, const Tiling& tiling, const Surroundings& start);

  BoundKernel kernel_{};
  std::vector<Surroundings> goals_;
  std::vector<Candidate> candidates_;
  std::vector<LandmarkBound> chosen_;
};

}  // namespace fewest::grid
