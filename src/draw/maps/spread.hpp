// When a search came to each block of a map. That is enough to animate it, and takes 16 bytes a block however long
// the search is. Time is counted in cells taken from the frontier.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include <fewest/search/method.hpp>

#include "draw/formats/formats.hpp"
#include "draw/maps/scene.hpp"

namespace fewest::draw {

class Spread {
 public:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  // For the first of the block's cells.
  struct Times {
    std::uint64_t reached = never;
    std::uint64_t taken = never;
  };

  explicit Spread(const grid::Map& map)
      : zoom_(map, Zoom::largest_moving), times_(static_cast<std::size_t>(zoom_.width) * zoom_.height) {}

  void add(EventKind kind, grid::Cell cell) {
    Times& times = times_[zoom_.block_of(cell)];
    if (kind == EventKind::reached) times.reached = std::min(times.reached, now_);
    if (kind == EventKind::taken) times.taken = std::min(times.taken, ++now_);
  }

  [[nodiscard]] std::uint64_t duration() const { return now_; }
  [[nodiscard]] const std::vector<Times>& times() const { return times_; }

 private:
  Zoom zoom_;
  std::vector<Times> times_;
  std::uint64_t now_ = 0;
};

// The frontier spreads, and the route is then traced back from the goal.
void write_spread_gif(Sink& sink, const MapView& view, const Spread& spread, const grid::Route& route,
                      const MarkedEnds& ends, std::span<const grid::Cell> shaded_cells);

}  // namespace fewest::draw
