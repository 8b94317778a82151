// 4-connected distances by a queue, 4 bytes a cell: for one-cell corridors, and for any distance.
//
// In a maze the processor cannot guess which neighbours are open, so the loop has no branch for
// them: each is written to the queue, and kept there only if its distance was unknown.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "grid/bfs/cell_queue.hpp"
#include "grid/outcome.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class QueueField {
 public:
  // For the distances up to `limit`.
  void begin(const Layout& layout, std::span<const Cell> starts, std::uint32_t limit, Meter& meter);

  // It may go on after an edit. Its distances are then right but for what a CellRepair mends.
  Outcome advance(const BitGrid& open, Meter& meter);

  // For a CellRepair.
  [[nodiscard]] bool set(const BitGrid& /*open*/, Cell cell, double distance, int /*direction*/, Meter& /*meter*/) {
    distances_[layout_.index(cell)] = static_cast<std::int32_t>(distance);
    return true;
  }
  void forget(Cell cell) { distances_[layout_.index(cell)] = wall; }

  [[nodiscard]] std::optional<std::uint32_t> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const auto distance = static_cast<std::uint32_t>(distances_[layout_.index(cell)]);  // A wall's is past any limit.
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (Cell cell; cell.row < layout_.rows; ++cell.row)
      for (cell.col = 0; cell.col < layout_.cols; ++cell.col)
        if (const auto distance = at(cell)) visit(cell, *distance);
  }

 private:
  // A wall is below every distance and an unseen cell above, so one comparison tells both.
  static constexpr std::int32_t wall = -1;
  static constexpr std::int32_t unseen = std::numeric_limits<std::int32_t>::max();

  [[nodiscard]] bool lay_out(const BitGrid& open, Meter& meter);  // False if the meter stopped.

  Layout layout_;
  std::uint32_t limit_ = 0;
  platform::ZeroArray<std::int32_t> distances_;
  CellQueue queue_;
  std::size_t words_laid_out_ = 0;
  std::vector<Cell> starts_;  // Until they are in the queue.
};

}  // namespace fewest::grid
