#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include <fewest/search/error.hpp>

#include "grid/field_data.hpp"
#include "grid/steps.hpp"

namespace fewest::grid {
namespace {

using Source = detail::FieldData::Source;

// Calls `use` with the method that filled the field, if any did.
void with_source(const detail::FieldData* data, auto use) {
  if (data == nullptr) return;
  if (data->source == Source::sweep) use(data->sweep);
  if (data->source == Source::queue) use(data->queue);
  if (data->source == Source::cost_sweep) use(data->cost_sweep);
  if (data->source == Source::dijkstra) use(data->dijkstra);
}

template <class Number>
void copy_into(ArrayView<Number> into, const Field& field, const detail::FieldData* data) {
  if (into.rows() != field.rows() || into.cols() != field.cols()) {
    throw Error(fmt::format("a {}x{} field does not go into a {}x{} array", field.rows(), field.cols(), into.rows(),
                            into.cols()));
  }
  for (int row = 0; row < into.rows(); ++row)
    for (int col = 0; col < into.cols(); ++col) into(row, col) = std::numeric_limits<Number>::infinity();
  constexpr double most = std::numeric_limits<Number>::max();  // A distance stays finite in a float too.
  with_source(data, [&](const auto& source) {
    source.for_each(
        [&](Cell cell, double distance) { into(cell.row, cell.col) = static_cast<Number>(std::min(distance, most)); });
  });
}

}  // namespace

Field::Field() = default;
Field::Field(Field&&) noexcept = default;
Field& Field::operator=(Field&&) noexcept = default;
Field::~Field() = default;

int Field::rows() const { return data_ ? data_->layout.rows : 0; }
int Field::cols() const { return data_ ? data_->layout.cols : 0; }
void Field::copy_distances(ArrayView<double> into) const { copy_into(into, *this, data_.get()); }
void Field::copy_distances(ArrayView<float> into) const { copy_into(into, *this, data_.get()); }

std::optional<double> Field::at(Cell cell) const {
  std::optional<double> distance;
  with_source(data_.get(), [&](const auto& source) { distance = source.at(cell); });
  return distance;
}

std::optional<Cell> Field::next(Cell cell) const {
  const auto here = at(cell);
  if (!here || *here == 0) return std::nullopt;
  if (data_->source == Source::cost_sweep) return data_->cost_sweep.predecessor(cell);
  if (data_->source == Source::dijkstra) return data_->dijkstra.predecessor(cell);
  for (int direction = 0; direction < straight_steps; ++direction)
    if (at(cell + steps[direction]) == *here - 1) return cell + steps[direction];
  return std::nullopt;
}

Field::Summary Field::summary() const {
  constexpr double rounding = 1e-12;  // Equal sums of the same steps in different orders differ by this much.
  Summary summary;
  with_source(data_.get(), [&](const auto& source) {
    source.for_each([&](Cell, double distance) {
      ++summary.reachable;
      summary.radius = std::max(summary.radius, distance);
    });
    source.for_each([&](Cell cell, double distance) {
      if (distance >= summary.radius * (1 - rounding)) summary.farthest.push_back(cell);
    });
  });
  std::ranges::sort(summary.farthest);
  return summary;
}

}  // namespace fewest::grid
