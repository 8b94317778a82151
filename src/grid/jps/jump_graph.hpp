// Jump points and the jumps between them (Harabor and Grastien, 2011), found as a search needs them.
//
// Which jumps leave a cell depends on the direction of arrival, but not on the query. So each
// arrival is scanned once and its jumps are kept, until the map changes. A point takes about 120
// bytes with its arrivals and jumps.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/jps/jump_view.hpp"

namespace fewest::grid {

class JumpGraph {
 public:
  static constexpr std::size_t bytes_per_point = 120;

  // A cell, with the state of the search that last reached it.
  struct alignas(32) Point {
    Length distance = unreached;
    Cell cell;
    std::uint32_t predecessor = 0;    // Points are numbered from 1, so a start has 0.
    std::uint32_t arrival = 0;        // By which the search came.
    std::uint32_t first_arrival = 0;  // The head of its list of arrivals; 0 for none.
  };

  // An edge of the graph: it leads to a point, and arrives there from one direction.
  struct Jump {
    Length length;
    std::uint32_t point;
    std::uint32_t arrival;
  };

  JumpGraph() { clear(false); }
  void clear(bool keeps_room);

  [[nodiscard]] std::size_t bytes() const;
  Point& operator[](std::uint32_t point) {
    assert(point > 0 && point < points_.size());
    return points_[point];
  }

  // A start is a point that may be left in every direction. Its jumps are not kept.
  Jump start_at(Cell cell);

  void prefetch(std::uint32_t arrival) const {
    platform::prefetch(jumps_.data() + std::min<std::size_t>(arrivals_[arrival].first, jumps_.size()));
  }

  // Valid until the next call.
  std::span<const Jump> jumps_from(const JumpView& view, const Point& point) {
    const std::uint32_t id = point.arrival;
    if (arrivals_[id].first == unscanned) [[unlikely]]
      return scan(view, point.cell, id);
    return {jumps_.data() + arrivals_[id].first, arrivals_[id].count};
  }

 private:
  static constexpr std::uint32_t unscanned = ~std::uint32_t{0};
  static constexpr std::uint32_t from_nowhere = 1;  // The arrival of every start.

  static constexpr int any_direction = steps.size();  // Of arrival near a patch, which is left in every direction.

  // A point entered from one direction, with the jumps that leave it then.
  struct Arrival {
    std::uint32_t first = unscanned;  // In jumps_.
    std::uint32_t count = 0;
    std::uint32_t next = 0;  // At the same point.
    std::uint32_t direction = 0;
  };

  std::span<const Jump> scan(const JumpView& view, Cell from, std::uint32_t arrival);
  template <int Direction>
  void scan_direction(const JumpView& view, Cell from, std::vector<Jump>& out);
  Jump jump_to(const JumpView& view, Cell from, Cell to, int direction);
  std::uint32_t point_at(Cell cell);
  std::uint32_t& slot_of(Cell cell);

  std::vector<Point> points_;
  std::vector<Arrival> arrivals_;
  std::vector<Jump> jumps_;
  std::vector<Jump> start_jumps_;
  std::vector<std::uint32_t> slots_;  // A hash table of points, at most half full, with linear probing; 0 for none.
};

}  // namespace fewest::grid
