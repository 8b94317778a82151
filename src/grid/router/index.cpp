#include "grid/router/index.hpp"

#include <cassert>

namespace fewest::grid {

std::optional<RouteIndex> RouteIndex::build(IndexKind kind, const GridView& view, const JumpLines& lines,
                                            const Lengths& lengths, Meter& meter) {
  assert(kind != IndexKind::none && view.weights == nullptr);
  RouteIndex index;
  if (kind == IndexKind::hierarchy) {
    const std::size_t room = meter.room();
    index.hierarchy = Hierarchy::build(view, lines, lengths, meter);
    if (index.hierarchy) return index;
    if (meter.stopped()) return std::nullopt;
    meter.release(room - meter.room());
  }
  index.landmarks = Landmarks::build(view, lengths, meter);
  if (!index.landmarks) return std::nullopt;
  return index;
}

}  // namespace fewest::grid
