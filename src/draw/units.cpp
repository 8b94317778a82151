#include "draw/units.hpp"

#include <fmt/core.h>

namespace fewest::show {

std::string Units::text_of(grid::Cell cell) const {
  if (world != nullptr) {
    const grid::Point point = world->centre_of(cell);
    return fmt::format("({:.4f}, {:.4f})", point.x, point.y);
  }
  const grid::Cell place = reading.to_file(cell);
  return fmt::format("({}, {})", xy ? place.col : place.row, xy ? place.row : place.col);
}

std::string Units::text_of(double cost) const {
  return world != nullptr ? cost_text(cost * world->resolution) + " m" : cost_text(scaled(cost));
}

std::string cost_text(double cost) { return fmt::format("{:.10g}", cost); }

}  // namespace fewest::show
