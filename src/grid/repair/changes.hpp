// Distances are repaired in two phases (Ramalingam and Reps, 1996).
//
// A cell is *supported* by a nearer neighbour from which a step gives its distance, or less. Raising
// forgets each cell that has lost all support, and then suspects those that it supported. What is left
// is the cost of some route on the map as it is. Lowering then searches on from round the edits
// and the forgotten cells, as far as anything improves.
#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "grid/areas.hpp"

namespace fewest::grid {

// A support may fall short by this share. That is 32 roundings, and well within the cost sweep's own tolerance.
inline constexpr double support_tolerance = 0x1p-47;

// What has happened to a search's map and starts.
struct Changes {
  std::vector<CellRect> areas{};
  std::vector<Cell> lost_starts{};
  std::vector<Cell> new_starts{};

  void compare_starts(std::span<const Cell> before, std::span<const Cell> now) {
    if (std::ranges::equal(before, now)) return;
    const std::vector<Cell> old_set = as_a_set(before);
    const std::vector<Cell> new_set = as_a_set(now);
    std::ranges::set_difference(old_set, new_set, std::back_inserter(lost_starts));
    std::ranges::set_difference(new_set, old_set, std::back_inserter(new_starts));
  }

  [[nodiscard]] bool is_empty() const { return areas.empty() && lost_starts.empty() && new_starts.empty(); }

 private:
  static std::vector<Cell> as_a_set(std::span<const Cell> cells) {
    std::vector<Cell> sorted(cells.begin(), cells.end());
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    return sorted;
  }
};

}  // namespace fewest::grid
