#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/fields/field_data.hpp"
#include "grid/steps.hpp"

namespace fewest::grid {
namespace {

using Store = detail::FieldData::Store;

constexpr int unreached_mark = -1;

// Calls `use` with the method that holds the distances, if the field is complete.
void with_store(const detail::FieldData* data, auto use) {
  if (data == nullptr || !data->is_complete) return;
  if (data->store == Store::sweep) use(data->sweep);
  if (data->store == Store::queue) use(data->queue);
  if (data->store == Store::cost_sweep) use(data->cost_sweep);
  if (data->store == Store::dijkstra) use(data->dijkstra);
  if (data->store == Store::copied) use(data->copied);
}

// Fills the array with `unreached`, and then calls `visit(cell, distance)` for each cell that has one.
template <class Number>
void copy_into(ArrayView<Number> into, Number unreached, const detail::FieldData* data, auto visit) {
  const Layout map = data != nullptr ? data->layout : Layout{};
  if (into.rows() != map.rows || into.cols() != map.cols)
    throw Error(
        fmt::format("a {}x{} field does not go into a {}x{} array", map.rows, map.cols, into.rows(), into.cols()));
  for (int row = 0; row < into.rows(); ++row)
    for (int col = 0; col < into.cols(); ++col) into(row, col) = unreached;
  with_store(data, [&](const auto& store) { store.for_each(visit); });
}

template <class Number>
void copy_distances_into(ArrayView<Number> into, const detail::FieldData* data) {
  constexpr double most = std::numeric_limits<Number>::max();  // A distance stays finite in a float too.
  copy_into(into, std::numeric_limits<Number>::infinity(), data, [&](Cell cell, double distance) {
    into(cell.row, cell.col) = static_cast<Number>(std::min(distance, most));
  });
}

// The same for numbers that take a step or more to work out: `visit(cell)` is called until a budget runs out.
template <class Number>
Status work_out_into(ArrayView<Number> into, const detail::FieldData* data, const Options& options, auto visit) {
  Meter meter(options);
  meter.progress.phase = "reading the field";
  copy_into<Number>(into, unreached_mark, data, [&](Cell cell, double /*distance*/) {
    if (!meter.stopped() && meter.expand()) visit(cell);
  });
  return meter.stopped().value_or(Status::complete);
}

// Of several ends in one cell, the first.
std::size_t position_of_start(const detail::FieldData& data, Cell start) {
  const auto found = std::ranges::lower_bound(data.numbered_starts, std::pair{start, std::size_t{0}});
  assert(found != data.numbered_starts.end() && found->first == start);
  return found->second;
}

}  // namespace

Field::Field() = default;
Field::Field(Field&&) noexcept = default;
Field& Field::operator=(Field&&) noexcept = default;
Field::~Field() = default;

int Field::rows() const { return data_ ? data_->layout.rows : 0; }
int Field::cols() const { return data_ ? data_->layout.cols : 0; }
void Field::copy_distances(ArrayView<double> into) const { copy_distances_into(into, data_.get()); }
void Field::copy_distances(ArrayView<float> into) const { copy_distances_into(into, data_.get()); }

std::optional<double> Field::at(Cell cell) const {
  std::optional<double> distance;
  with_store(data_.get(), [&](const auto& store) { distance = store.at(cell); });
  return distance;
}

std::optional<Cell> Field::next(Cell cell) const {
  const auto here = at(cell);
  if (!here || *here == 0) return std::nullopt;
  if (data_->store == Store::cost_sweep) return data_->cost_sweep.predecessor(cell);
  if (data_->store == Store::dijkstra) return data_->dijkstra.predecessor(cell);
  if (data_->store == Store::copied) return data_->copied.predecessor(cell);
  for (int direction = 0; direction < straight_steps; ++direction)
    if (at(cell + steps[direction]) == *here - 1) return cell + steps[direction];
  return std::nullopt;
}

std::optional<std::size_t> Field::source(Cell cell) const {
  if (!at(cell)) return std::nullopt;
  while (const auto nearer = next(cell)) cell = *nearer;
  return position_of_start(*data_, cell);
}

// Each walk ends at the first cell whose source is known, and marks all those that it passed.
Status Field::copy_sources(ArrayView<std::int32_t> into, const Options& options) const {
  std::vector<Cell> passed;
  return work_out_into(into, data_.get(), options, [&](Cell cell) {
    while (into(cell.row, cell.col) == unreached_mark) {
      if (const auto nearer = next(cell)) {
        passed.push_back(std::exchange(cell, *nearer));
      } else {
        into(cell.row, cell.col) = static_cast<std::int32_t>(position_of_start(*data_, cell));
      }
    }
    for (const Cell behind : passed) into(behind.row, behind.col) = into(cell.row, cell.col);
    passed.clear();
  });
}

Status Field::copy_directions(ArrayView<std::int8_t> into, const Options& options) const {
  return work_out_into(into, data_.get(), options, [&](Cell cell) {
    const Cell step = next(cell).value_or(cell) - cell;
    into(cell.row, cell.col) = static_cast<std::int8_t>(std::ranges::find(steps, step) - steps.begin());
  });
}

Field::Summary Field::summary() const {
  constexpr double rounding = 1e-12;  // Equal sums of the same steps in different orders differ by this much.
  Summary summary;
  with_store(data_.get(), [&](const auto& store) {
    store.for_each([&](Cell, double distance) {
      ++summary.reachable;
      summary.radius = std::max(summary.radius, distance);
    });
    store.for_each([&](Cell cell, double distance) {
      if (distance >= summary.radius * (1 - rounding)) summary.farthest.push_back(cell);
    });
  });
  std::ranges::sort(summary.farthest);
  return summary;
}

}  // namespace fewest::grid
