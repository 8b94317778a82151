#include "show/units.hpp"

#include <fmt/core.h>

namespace fewest::show {

std::string Units::text_of(grid::Cell cell) const {
  const grid::Cell place = reading.to_file(cell);
  return fmt::format("({}, {})", xy ? place.col : place.row, xy ? place.row : place.col);
}

std::string cost_text(double cost) { return fmt::format("{:.10g}", cost); }

}  // namespace fewest::show
