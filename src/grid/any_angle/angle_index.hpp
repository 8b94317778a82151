// An index for any-angle routes. Nothing changes it, so routers and threads share it.
#pragma once

#include <memory>
#include <optional>

#include "grid/any_angle/corner_graph.hpp"
#include "grid/any_angle/corner_labels.hpp"
#include "grid/room.hpp"
#include "grid/stepwise.hpp"

namespace fewest::grid {

// It has labels if they stay in proportion to the map. Among scattered obstacles they do not, and it has the graph.
struct AngleIndex {
  BitGrid open;  // The usable cells that it was built for.
  std::optional<CornerLabels> labels{};
  std::optional<CornerGraph> graph{};

  [[nodiscard]] std::size_t bytes() const {
    return open.size() / 8 + (labels ? labels->bytes() : graph->bytes_in_use());
  }
};

// Leaves `made` null if not even the graph fits in the room. That and `made` must outlive it.
Stepwise build_angle_index(BitGrid open, Room& room, std::shared_ptr<const AngleIndex>& made);

// Roughly the work that takes. Finding it is a pass over the map's bits.
Work price_of_an_angle_index(const BitGrid& open);

}  // namespace fewest::grid
