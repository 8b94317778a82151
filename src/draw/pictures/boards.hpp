// Pictures of a puzzle's solution. A long one is shown at even intervals.
#pragma once

#include <string>

#include <fewest/tiles/solver.hpp>

#include "draw/pictures/formats.hpp"

namespace fewest::show {

// The moves may be none, as for a board that cannot be solved.
struct Play {
  std::string name;
  tiles::Board start;
  tiles::Board goal;
  std::string moves;
  tiles::Metric metric;
};

// The boards in order, each with the tiles that have just moved marked.
Drawing draw_play(const Play& play);

// The tiles sliding. The play must outlive it.
Animation animate(const Play& play);

// Any board of a play, most cheaply when they are asked for in order.
class Playhead {
 public:
  explicit Playhead(const Play& play);

  [[nodiscard]] int length() const { return static_cast<int>(starts_.size()) - 1; }  // In the metric.
  const tiles::Board& after(int moves);
  [[nodiscard]] std::string_view steps_of(int move) const;  // Moves count from 1.

 private:
  const Play& play_;
  std::vector<std::size_t> starts_;
  tiles::Board board_;
  std::size_t steps_ = 0;
};

}  // namespace fewest::show
