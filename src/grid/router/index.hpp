// What preparing a map gives. It is read-only, so threads share it.
#pragma once

#include <memory>
#include <optional>

#include "grid/hierarchy/hierarchy.hpp"
#include "grid/landmarks/landmarks.hpp"
#include "grid/router/policy.hpp"

namespace fewest::grid {

// Exactly one of the two is there.
struct RouteIndex {
  std::unique_ptr<Hierarchy> hierarchy;
  std::unique_ptr<Landmarks> landmarks;

  // Nothing if the meter stopped. Landmarks stand in for a hierarchy that grows out of proportion.
  static std::optional<RouteIndex> build(IndexKind kind, const GridView& view, const JumpLines& lines,
                                         const Lengths& lengths, Meter& meter);

  [[nodiscard]] IndexKind kind() const { return hierarchy ? IndexKind::hierarchy : IndexKind::landmarks; }
  [[nodiscard]] std::size_t bytes() const { return hierarchy ? hierarchy->bytes() : landmarks->bytes(); }

  // Whether it is still right after a cell has been opened or closed.
  [[nodiscard]] bool survives(Cell cell, bool is_open) const {
    return landmarks && (!is_open || landmarks->was_open(cell));
  }
};

}  // namespace fewest::grid
