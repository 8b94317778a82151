// The best solution so far, not proven: a board peeled down to a core that a beam can search.
#pragma once

#include <cstddef>
#include <optional>

#include "tiles/beam.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

class Quick {
 public:
  // Has a solution at once. The position must be solvable.
  Quick(const Puzzle& puzzle, const Position& start);

  // Looks for a shorter one.
  void improve(Beam& beam);

  [[nodiscard]] const Moves& moves() const { return best_; }
  [[nodiscard]] int length() const { return length_in(core_.metric, best_); }

 private:
  Moves peeled_;  // As far as the core.
  Puzzle core_;
  Position core_start_;
  int core_length_ = 0;
  Moves best_;
};

}  // namespace fewest::tiles
