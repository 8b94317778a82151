// What preparing a map gives. Nothing changes it, so routers and threads share it.
#pragma once

#include <cstdint>
#include <memory>

#include "grid/any_angle/angle_index.hpp"
#include "grid/hierarchy/hierarchy.hpp"
#include "grid/labels/hub_labels.hpp"
#include "grid/landmarks/landmarks.hpp"
#include "grid/router/policy.hpp"

namespace fewest::grid {

// An index on the subgoal graph of a map without weights. At most one of the two is there.
struct Hubs {
  std::shared_ptr<const HubLabels> labels{};
  std::shared_ptr<const Hierarchy> hierarchy{};

  explicit operator bool() const { return labels || hierarchy; }
  [[nodiscard]] IndexKind kind() const { return labels ? IndexKind::labels : IndexKind::hierarchy; }
  [[nodiscard]] const SubgoalGraph& graph() const { return labels ? *labels->subgoals : *hierarchy->subgoals; }
  [[nodiscard]] std::size_t bytes() const { return labels ? labels->bytes() : hierarchy->bytes(); }
};

struct IndexParts {
  Hubs hubs{};
  LandmarkTables landmarks{};                  // Only where there are no hubs.
  std::shared_ptr<const AngleIndex> angles{};  // In place of both, for any-angle routes.

  [[nodiscard]] IndexKind kind() const {
    if (angles) return angles->labels ? IndexKind::corner_labels : IndexKind::corner_graph;
    if (hubs) return hubs.kind();
    return landmarks.tables.empty() ? IndexKind::none : IndexKind::landmarks;
  }
};

}  // namespace fewest::grid
