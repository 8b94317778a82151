// The cells that a picture marks as starts and goals.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <fewest/grid/router.hpp>

namespace fewest::draw {

// More marks than this would hide the map.
inline constexpr std::size_t most_ends_marked = 2000;

struct MarkedEnds {
  MarkedEnds() = default;

  // The route's own ends come first, and then the others that were asked for, unless they were snapped.
  MarkedEnds(const grid::Route& route, std::span<const grid::Cell> asked_starts,
             std::span<const grid::Cell> asked_goals) {
    if (route) starts.push_back(route.waypoints.front());
    if (route && !route.nearest) goals.push_back(route.waypoints.back());
    if (route.nearest) nearest = route.waypoints.back();
    const bool was_snapped = route && route.snapped;
    if (!was_snapped) add_others(starts, asked_starts);
    if (!was_snapped || route.nearest) add_others(goals, asked_goals);
  }

  std::vector<grid::Cell> starts, goals;
  std::optional<grid::Cell> nearest;  // Where a route ends that cannot reach a goal.

 private:
  static void add_others(std::vector<grid::Cell>& marked, std::span<const grid::Cell> asked) {
    const std::optional<grid::Cell> own = marked.empty() ? std::nullopt : std::optional(marked.front());
    for (const grid::Cell cell : asked.first(std::min(asked.size(), most_ends_marked)))
      if (cell != own) marked.push_back(cell);
  }
};

}  // namespace fewest::draw
