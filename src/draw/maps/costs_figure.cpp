// A matrix of costs as a table of numbers.
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include <fewest/draw/maps.hpp>
#include <fewest/search/error.hpp>

#include "draw/figure_data.hpp"
#include "draw/formats/number_tables.hpp"

namespace fewest::draw {
namespace {

// The costs in the user's unit.
struct CostTable {
  int rows, cols;
  const grid::Costs& costs;
  std::optional<io::Coordinates> coordinates;

  [[nodiscard]] std::optional<double> at(grid::Cell pair) const {
    const double cost = costs.at(static_cast<std::size_t>(pair.row), static_cast<std::size_t>(pair.col));
    if (std::isinf(cost)) return std::nullopt;
    return coordinates ? coordinates->distance_from_map(cost) : cost;
  }
};

}  // namespace

Figure of_costs(const MapView& map, const grid::Costs& costs) {
  constexpr std::size_t longest_side = std::numeric_limits<int>::max();
  if (!costs) throw Error(ErrorCode::invalid_argument, "costs that are not complete cannot be written");
  if (costs.rows > longest_side || costs.cols > longest_side ||
      costs.values.size() != std::uint64_t{costs.rows} * costs.cols)
    throw Error(ErrorCode::mismatch, "the costs do not fill their rows and columns");
  const CostTable table{static_cast<int>(costs.rows), static_cast<int>(costs.cols), costs, map.coordinates()};
  detail::FigureData figure{"a table of costs"};
  figure.writers[Format::csv] = [table](Sink& sink) { write_csv(sink, table); };
  figure.writers[Format::npy] = [table](Sink& sink) { write_npy(sink, table); };
  return detail::FigureData::make(std::move(figure));
}

}  // namespace fewest::draw
