// A 4-connected route by breadth-first search in two bits a cell: for mazes of any size.
//
// A cell holds its distance modulo 3, plus 1, or 0 while unseen. Neighbours' distances differ by
// at most one, so that is enough to tell a predecessor. Pages take memory only once touched.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/bfs/cell_queue.hpp"
#include "grid/outcome.hpp"
#include "grid/waypoints.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class TwoBitBfs {
 public:
  void begin(const BitGrid& open, std::span<const Cell> starts, std::span<const Cell> goals);
  Outcome advance(const BitGrid& open, Meter& meter);

  // Of a finished search. Empty if there is no route.
  [[nodiscard]] Waypoints route(const BitGrid& open) const;

 private:
  static constexpr unsigned marks_per_byte = 4;
  static unsigned shift_of(std::uint32_t cell) { return cell % marks_per_byte * 2; }

  void reset(const Layout& layout);
  [[nodiscard]] bool begin_layer(const BitGrid& open, Meter& meter);
  void expand(const BitGrid& open, std::size_t count);
  [[nodiscard]] unsigned mark_of(CellIndex cell) const {
    return (marks_[cell / marks_per_byte] >> shift_of(cell)) & 3U;
  }

  platform::ZeroArray<std::uint8_t> marks_;
  platform::ZeroArray<std::uint64_t> is_goal_;
  std::vector<CellIndex> goals_;  // The bits that are set in is_goal_.
  CellQueue queue_;
  std::int64_t depth_ = 0;
  std::size_t left_in_layer_ = 0;
  std::optional<CellIndex> goal_;  // The first to leave the queue.
  std::size_t charged_bytes_ = 0;
  CellIndex lowest_ = 0;  // Every mark lies between these.
  CellIndex highest_ = 0;
};

}  // namespace fewest::grid
