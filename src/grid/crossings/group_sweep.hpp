// The distances from a group of ends to the gates of every tile, all at once. It is the cost sweep, but a
// tile's turn looks up its crossings. Ends that lie near each other share the most turns.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/costs/surroundings.hpp"
#include "grid/costs/tile_queue.hpp"
#include "grid/crossings/crossing_kernel.hpp"

namespace fewest::grid {

// The way in to a cell from the gates of its tile.
struct Approach {
  Cell cell;
  TileBorders from_gates{};  // All unreached if the cell is blocked.

  Approach(const GridView& view, Cell to);
};

class GroupSweep {
 public:
  static std::uint64_t bytes_for(const Layout& map) {
    return std::uint64_t{Tiling(map).borders()} * Tiling::side * sizeof(GroupDistances);
  }

  // The crossings are those of the view when it is not reversed. Blocked ends reach nothing.
  void run(const GridView& view, const Crossings& crossings, std::span<const Cell> ends, Meter& meter);

  // From each of those ends.
  [[nodiscard]] GroupDistances distances_to(const Approach& approach) const;

 private:
  [[nodiscard]] std::size_t first_gate(Cell tile, int side) const { return tiling_.border(tile, side) * Tiling::side; }
  void tell_neighbour(Cell tile, int side, std::uint64_t improved, double least);

  Tiling tiling_;
  std::vector<GroupDistances> distances_;  // By border, and along it.
  std::vector<std::uint64_t> news_;        // By place.
  std::vector<std::optional<Surroundings>> ends_;
  TileQueue queue_;
};

// The positions of the cells, in an order in which each is near the one before.
std::vector<std::size_t> in_order_of_nearness(std::span<const Cell> cells);

}  // namespace fewest::grid
