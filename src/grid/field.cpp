#include <algorithm>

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
  if (data->source == Source::costs) use(data->costs);
}

}  // namespace

Field::Field() = default;
Field::Field(Field&&) noexcept = default;
Field& Field::operator=(Field&&) noexcept = default;
Field::~Field() = default;

std::optional<double> Field::at(Cell cell) const {
  std::optional<double> distance;
  with_source(data_.get(), [&](const auto& source) { distance = source.at(cell); });
  return distance;
}

std::optional<Cell> Field::next(Cell cell) const {
  const auto here = at(cell);
  if (!here || *here == 0) return std::nullopt;
  if (data_->source == Source::costs) return data_->costs.predecessor(cell);
  for (int way = 0; way < straight_steps; ++way)
    if (at(cell + steps[way]) == *here - 1) return cell + steps[way];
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
