#include "grid/index/live_hubs.hpp"

#include <algorithm>

#include "grid/jps/canonical.hpp"

namespace fewest::grid {
namespace {

constexpr std::size_t most_boxes = 32;  // Past that, the nearest grows.

// A trial takes up to a third of the time of a search without the hubs.
constexpr std::uint64_t trials_in_a_review = 16;
constexpr std::uint64_t most_failures_per_success = 2;

}  // namespace

OctileSteps LiveHubs::Box::steps_from(Cell cell) const {
  return {cell, {std::clamp(cell.row, low.row, high.row), std::clamp(cell.col, low.col, high.col)}};
}

void LiveHubs::on_cell_toggled(Cell cell, bool is_open) {
  const bool was_open = hubs_.graph().open().at(cell);
  changed_cells_ = is_open != was_open ? changed_cells_ + 1 : changed_cells_ - 1;
  if (!was_open && is_open) add_opened(cell);
  if (!was_open && !is_open && --opened_cells_ == 0) opened_.clear();
  if (!is_current()) return;
  held_ = failed_ = 0;
  is_given_up_ = false;
}

void LiveHubs::add_opened(Cell cell) {
  ++opened_cells_;
  const Box around{cell - Cell{1, 1}, cell + Cell{1, 1}};
  const auto distance = [&](const Box& box) { return box.steps_from(cell).steps(); };
  const auto nearest = std::ranges::min_element(opened_, {}, distance);
  if (nearest == opened_.end() || (distance(*nearest) > 1 && opened_.size() < most_boxes))
    return opened_.push_back(around);
  nearest->low = {std::min(nearest->low.row, around.low.row), std::min(nearest->low.col, around.low.col)};
  nearest->high = {std::max(nearest->high.row, around.high.row), std::max(nearest->high.col, around.high.col)};
}

bool LiveHubs::still_holds(const Waypoints& route, const BitGrid& open, std::span<const Cell> starts,
                           std::span<const Cell> goals) const {
  if (route.empty()) return opened_.empty();
  const Lengths& lengths = hubs_.graph().lengths();
  const Length length = lengths.of(steps_of(route));
  const auto least_from = [&](std::span<const Cell> ends, const Box& box) {
    Length least = unreached;
    for (const Cell end : ends) least = std::min(least, lengths.of(box.steps_from(end)));
    return least;
  };
  const auto may_be_a_short_cut = [&](const Box& box) {
    return least_from(starts, box) + least_from(goals, box) < length;
  };
  if (std::ranges::any_of(opened_, may_be_a_short_cut)) return false;
  if (changed_cells_ == opened_cells_) return true;
  const auto is_blocked = [&](Cell from, Cell to) { return !is_clear(open, hubs_.graph().diagonals(), from, to); };
  return std::ranges::adjacent_find(route, is_blocked) == route.end();
}

void LiveHubs::review() {
  if (held_ + failed_ < trials_in_a_review) return;
  is_given_up_ = failed_.exchange(0) > held_.exchange(0) * most_failures_per_success;
}

}  // namespace fewest::grid
