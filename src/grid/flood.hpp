// A 4-connected route by breadth-first search in two bits a cell: for mazes of any size.
//
// A cell holds its distance modulo 3, plus 1, or 0 while unseen. Neighbours' distances differ by
// at most one, so that is enough to tell a predecessor. Pages take memory only once touched.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <fewest/detail/meter.hpp>

#include "grid/cell_queue.hpp"
#include "grid/waypoints.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class Flood {
 public:
  // Empty if there is no route, or if the meter stopped.
  Waypoints route(const BitGrid& open, std::span<const Cell> starts, std::span<const Cell> goals,
                  fewest::detail::Meter& meter);

 private:
  void reset(const Layout& layout);
  std::optional<Index> spread(const BitGrid& open, fewest::detail::Meter& meter);
  void expand(const BitGrid& open, std::size_t count);
  [[nodiscard]] unsigned mark_of(Index cell) const { return marks_[cell / 4] >> cell % 4 * 2 & 3U; }

  platform::ZeroArray<std::uint8_t> marks_;
  platform::ZeroArray<std::uint64_t> is_goal_;
  std::vector<Index> goals_;
  CellQueue queue_;
  std::int64_t depth_ = 0;
  Index lowest_ = 0;  // Every mark lies between these.
  Index highest_ = 0;
};

}  // namespace fewest::grid
