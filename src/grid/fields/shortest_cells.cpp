// A field from the starts reaches as far as one route's cost. A step is then *tight* if it adds exactly its cost
// to the distance, and the cheapest routes are those of tight steps alone. They are walked back from the goals.
#include "grid/fields/shortest_cells.hpp"

#include <algorithm>
#include <vector>

#include "grid/fields/fill_field.hpp"
#include "support/slices.hpp"

namespace fewest::grid {
namespace {

// Sums of the same steps in other orders differ by less than this share, even on the longest routes.
constexpr double rounding_of_a_sum = 1e-11;

class TightWalk {
 public:
  TightWalk(const GridView& view, const Field& field, Meter& meter)
      : view_(view), field_(field), meter_(meter), is_found_(view.open.rows, view.open.cols) {}

  // They are in reading order, unless the meter stopped.
  std::vector<Cell> from_the_nearest_of(std::span<const Cell> goals) {
    double least = infinity;
    for (const Cell goal : goals) least = std::min(least, field_.at(goal).value_or(infinity));
    for (const Cell goal : goals)
      if (is_as_good(field_.at(goal).value_or(infinity), least)) add(goal);
    while (!waiting_.empty()) {
      if (!meter_.expand() || !meter_.charge(sizeof(Cell))) return {};
      const Cell cell = waiting_.back();
      waiting_.pop_back();
      add_predecessors(cell);
    }
    std::vector<Cell> cells;
    const bool is_listed = for_each_word(is_found_, meter_, [&](const std::uint64_t* word) {
      const auto first = static_cast<CellIndex>(word - is_found_.words().data()) * 64;
      support::for_each_bit(*word, [&](int bit) { cells.push_back(is_found_.cell(first + bit)); });
    });
    return is_listed ? std::move(cells) : std::vector<Cell>{};
  }

 private:
  // However large the distances, a whole step is never put down to rounding.
  [[nodiscard]] bool is_as_good(double offered, double distance) const {
    return offered <= distance + std::min(distance * rounding_of_a_sum, view_.least_weight / 4);
  }

  void add(Cell cell) {
    if (is_found_.at(cell)) return;
    is_found_.set(cell, true);
    waiting_.push_back(cell);
  }

  void add_predecessors(Cell cell) {
    const double distance = field_.at(cell).value();
    if (const auto next = field_.next(cell)) add(*next);
    for (int direction = 0; direction < step_count(view_.diagonals); ++direction) {
      const Cell before = cell + steps[direction];
      if (!can_step(view_.open, view_.diagonals, view_.open.index(cell), steps[direction])) continue;
      const double offered = field_.at(before).value_or(infinity) + view_.cost_of_step(before, opposite(direction));
      if (is_as_good(offered, distance)) add(before);
    }
  }

  const GridView& view_;
  const Field& field_;
  Meter& meter_;
  BitGrid is_found_;
  std::vector<Cell> waiting_;  // Their predecessors have yet to be found.
};

}  // namespace

ShortestCells find_shortest_cells(RouteFinder& finder, std::span<const Cell> starts, std::span<const Cell> goals,
                                  const Options& options) {
  const Route route = finder.route({starts, goals}, options);
  if (!route) return {.status = route.status, .stats = route.stats};

  Field field;
  fill_field(finder, {.ends = starts, .max_distance = route.cost * (1 + 100 * rounding_of_a_sum)}, field,
             support::budgets_after(options, route.stats.seconds + route.stats.setup_seconds, route.stats.expanded));
  const Stats spent = support::sum_of_slices(route.stats, field.stats);
  if (!field) return {.status = field.status, .stats = spent};

  ShortestCells answer;
  const Options budgets_left = support::budgets_after(options, spent.seconds + spent.setup_seconds, spent.expanded);
  Meter meter(budgets_left);
  meter.run(answer, [&] {
    const GridView view = finder.cache().view();
    if (!meter.charge(field.stats.peak_bytes + view.open.size() / 8)) return;
    std::vector<Cell> usable_goals;
    finder.keep_usable(view.open, goals, usable_goals, meter);
    if (meter.stopped()) return;
    answer.cells = TightWalk(view, field, meter).from_the_nearest_of(usable_goals);
    if (meter.stopped()) return;
    answer.status = Status::found;
    answer.cost = route.cost;
  });
  answer.stats = support::sum_of_slices(spent, answer.stats);
  return answer;
}

}  // namespace fewest::grid
