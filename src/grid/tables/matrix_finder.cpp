#include "grid/tables/matrix_finder.hpp"

#include <algorithm>
#include <vector>

#include "grid/crossings/group_sweep.hpp"
#include "grid/fields/field_data.hpp"
#include "grid/fields/fill_field.hpp"
#include "grid/tables/pair_finder.hpp"
#include "platform/memory.hpp"
#include "support/random.hpp"
#include "support/setup.hpp"

namespace fewest::grid {
namespace {

// The work for each of the other ends, which outweighs a line's own where there are thousands of them.
constexpr double work_of_a_join = 200;       // Of two labels.
constexpr double work_of_a_look_up = 8;      // In a field.
constexpr double work_of_an_approach = 150;  // From the gates of its tile, for a whole group.

// About how many cells a field's tiles would cover, from a sample of short runs of cells.
std::size_t cells_near_open_ones(const BitGrid& open) {
  constexpr std::size_t samples = 256;
  constexpr std::uint64_t run = support::low_bits(Tiling::side);
  support::Random random(0);
  std::size_t near = 1;
  for (std::size_t sample = 1; sample < samples; ++sample)
    near += (open.from(open.index({random.below(open.rows), random.below(open.cols)})) & run) != 0 ? 1 : 0;
  return static_cast<std::size_t>(std::uint64_t{open.cells()} * near / samples);
}

// An end that has nowhere to go stays where it is.
std::vector<Cell> snapped(RouteFinder& on_land, std::span<const Cell> ends, Meter& meter) {
  std::vector<Cell> moved(ends.begin(), ends.end());
  const auto move_ends_of = [&](RouteFinder& finder) {
    if (const auto view = finder.cache().view(meter))
      finder.for_each_usable_end(view->open, ends, meter,
                                 [&](Cell cell, std::size_t position) { moved[position] = cell; });
  };
  move_ends_of(on_land);
  const auto in_water = std::ranges::find_if(ends, [&](Cell end) { return on_land.map().is_water(end); });
  if (in_water != ends.end()) move_ends_of(on_land.for_starts({&*in_water, 1}));
  return moved;
}

class MatrixFinder {
 public:
  MatrixFinder(RouteFinders& finders, TaskRunner& tasks, std::span<const Cell> starts, std::span<const Cell> goals,
               std::span<double> values, const GridView& view)
      : finders_(finders),
        tasks_(tasks),
        starts_(starts),
        goals_(goals),
        values_(values),
        view_(view),
        is_symmetric_(view.is_symmetric() && std::ranges::equal(starts, goals)),
        floods_from_goals_(goals.size() < starts.size()),
        lines_(std::min(starts.size(), goals.size())),
        routes_(is_symmetric_ ? lines_ * (lines_ + 1) / 2 : values.size()) {}

  void run(Meter& meter) {
    finders_[0].prepare({finders_.rules().prepare, {}, lines_}, meter);
    if (meter.stopped()) return;
    tasks_.expect_costs(values_.size());
    switch (choose(meter)) {
      case FillBy::pairs: return find_pairs(meter);
      case FillBy::fields: return flood_the_other_lines();
      case FillBy::groups: return sweep_groups(meter);
    }
  }

 private:
  enum class FillBy : std::uint8_t { pairs, fields, groups };

  [[nodiscard]] std::span<const Cell> line_ends() const { return floods_from_goals_ ? goals_ : starts_; }
  [[nodiscard]] std::span<const Cell> other_ends() const { return floods_from_goals_ ? starts_ : goals_; }
  [[nodiscard]] double others() const { return static_cast<double>(other_ends().size()); }
  [[nodiscard]] std::size_t groups() const { return (lines_ + group_size - 1) / group_size; }
  double& value(std::size_t line, std::size_t other) {
    return values_[floods_from_goals_ ? other * goals_.size() + line : line * goals_.size() + other];
  }

  // A field's work is guessed from the map's open part. Where there are many lines,
  // one field is little beside them, so it is measured unless routes are far quicker than the guess.
  FillBy choose(Meter& meter) {
    constexpr std::size_t many_lines = 8;
    constexpr double usual_share_of_the_guess = 0.9, least_share_of_the_guess = 0.2;
    const double guess = likely_work_of_a_field(cells_near_open_ones(view_.open), view_.weights != nullptr,
                                                view_.diagonals != Diagonals::none);
    const double routes_per_line = static_cast<double>(routes_) / static_cast<double>(lines_);
    const double of_a_pair =
        finders_[0].current_labels() != nullptr ? work_of_a_join : mean_work_of_a_route(guess / routes_per_line, meter);
    const double by_pairs = static_cast<double>(routes_) * of_a_pair;
    const double share = lines_ < many_lines ? usual_share_of_the_guess : least_share_of_the_guess;
    if (by_pairs < static_cast<double>(lines_) * guess * share) return FillBy::pairs;

    Work work = 0;
    fields_.resize(tasks_.threads());
    const TaskResult done = flood(0, 0, tasks_.budgets_left(), work);
    tasks_.count(done);
    if (was_stopped(done.status))
      return FillBy::pairs;  // Routes need less memory, and will meet any other budget again.
    const bool is_shut_in =
        static_cast<double>(work) < guess * least_share_of_the_guess / 4;  // It says nothing of the rest.
    const double field = is_shut_in ? guess * usual_share_of_the_guess : static_cast<double>(work);
    const double by_fields = (field + others() * work_of_a_look_up) * static_cast<double>(lines_ - 1);
    using detail::FieldData;
    const bool has_defeated_the_sweep = FieldData::of(fields_[0]).store == FieldData::Store::dijkstra;
    const double by_groups = has_defeated_the_sweep ? infinity : work_by_groups(field, meter);
    if (by_pairs < std::min(by_fields, by_groups)) return FillBy::pairs;
    return by_groups < by_fields ? FillBy::groups : FillBy::fields;
  }

  // Infinite if they cannot serve.
  double work_by_groups(double work_of_a_field, const Meter& meter) {
    const double fields_per_group = 3 + 40 / static_cast<double>(lines_);  // As measured: few ends lie far apart.
    const bool has_crossings = finders_[0].current_crossings() != nullptr;
    const std::uint64_t bytes = (has_crossings ? 0 : Crossings::bytes_for(view_.open)) +
                                other_ends().size() * sizeof(Approach) +
                                tasks_.threads() * GroupSweep::bytes_for(view_.open);
    const bool counts_steps =
        view_.weights == nullptr && view_.diagonals == Diagonals::none;  // Its fields are quicker.
    if (counts_steps || finders_.map().water || bytes > std::min(meter.room(), platform::available_memory() / 2))
      return infinity;
    return static_cast<double>(groups()) * (fields_per_group * work_of_a_field + others() * work_of_an_approach) +
           others() * work_of_a_tile + (has_crossings ? 0 : static_cast<double>(Crossings::price_for(view_.open)));
  }

  void find_pairs(Meter& meter) {
    tasks_.expect_costs(routes_);
    const auto query_at = [this](std::size_t at) {
      const std::size_t row = at / goals_.size();
      const std::size_t col = at % goals_.size();
      return is_symmetric_ && col < row ? std::nullopt : std::optional(RouteQuery{starts_[row], goals_[col]});
    };
    PairFinder(finders_, tasks_, values_, query_at).run({routes_, true}, meter);
    for (std::size_t row = 0; is_symmetric_ && row < lines_ && meter.alive(); ++row)
      for (std::size_t col = 0; col < row; ++col) values_[row * lines_ + col] = values_[col * lines_ + row];
  }

  void sweep_groups(Meter& meter) {
    fields_.clear();
    Crossings own;
    const Crossings* crossings = finders_[0].current_crossings();
    if (crossings == nullptr) {
      const support::SetupTimer setup(meter);
      if (meter.charge(Crossings::bytes_for(view_.open))) own = Crossings::build(view_, meter);
      finders_[0].keep(own);
      crossings = &own;
    }
    if (!*crossings || !meter.charge(other_ends().size() * sizeof(Approach))) return;

    const GridView view = floods_from_goals_ ? view_.reversed() : view_;
    std::vector<Approach> approaches;
    for (const Cell end : other_ends()) approaches.emplace_back(view, end);
    const std::vector<std::size_t> order = in_order_of_nearness(line_ends());
    std::vector<GroupSweep> sweeps(tasks_.threads());
    tasks_.run(0, groups(), [&](unsigned thread, std::size_t group, const Options& budgets) {
      const auto lines =
          std::span(order).subspan(group * group_size, std::min<std::size_t>(group_size, lines_ - group * group_size));
      std::vector<Cell> ends;
      for (const std::size_t line : lines) ends.push_back(line_ends()[line]);
      Meter own_meter(budgets);
      sweeps[thread].run(view, *crossings, ends, own_meter);
      for (std::size_t other = 0; other < approaches.size() && !own_meter.stopped(); ++other) {
        const GroupDistances distances = sweeps[thread].distances_to(approaches[other]);
        for (std::size_t end = 0; end < lines.size(); ++end) value(lines[end], other) = distances.from[end];
      }
      return TaskResult{own_meter.stopped().value_or(Status::complete), own_meter.stats, "group-sweep",
                        lines.size() * approaches.size()};
    });
  }

  // The sample ends early once it shows that routes take far more than `break_even` each.
  double mean_work_of_a_route(double break_even, Meter& meter) {
    constexpr std::size_t most_samples = 12;
    constexpr double leeway = 3;  // Routes vary, so the first may take this many times their mean.
    const Patches* const patches = view_.weights != nullptr ? finders_[0].cache().patches(view_, meter) : nullptr;
    const bool sweeps =
        view_.weights != nullptr &&
        (patches == nullptr || !are_few(patches->near_cells(), view_.open.cells(), finders_[0].thresholds()));
    const Work work_of_a_node = sweeps ? work_of_a_tile : work_of_a_jump_point;
    const std::size_t samples = std::min(most_samples, routes_);
    support::Random random(0);
    double spent = 0;
    std::size_t taken = 0;
    for (std::size_t part = 0; part < samples; ++part) {
      const std::size_t first = part * values_.size() / samples;
      const std::size_t at = first + random.below((part + 1) * values_.size() / samples - first);
      const RouteQuery query{starts_[at / goals_.size()], goals_[at % goals_.size()]};
      const double allowed =
          break_even * std::min(static_cast<double>(taken) + leeway, static_cast<double>(routes_) / 2 + 1) - spent;
      if (allowed <= 0 && taken > 0) break;
      Options budgets = tasks_.budgets_left();
      budgets.max_nodes = std::min(budgets.max_nodes, static_cast<Work>(allowed) / work_of_a_node + 1);
      tasks_.count(find_route(finders_[0], query, budgets, values_[at]));
      if (std::isnan(values_[at])) return infinity;
      spent += static_cast<double>(finders_[0].last_work());
      ++taken;
    }
    return spent / static_cast<double>(taken);
  }

  void flood_the_other_lines() {
    tasks_.run(1, lines_, [&](unsigned thread, std::size_t line, const Options& budgets) {
      Work work = 0;
      return flood(thread, line, budgets, work);
    });
  }

  // Fills a row, or a column.
  TaskResult flood(unsigned thread, std::size_t line, const Options& budgets, Work& work) {
    const std::span<const Cell> end = line_ends().subspan(line, 1);
    const std::span<const Cell> others = other_ends();
    Field& field = fields_[thread];
    work =
        fill_field(finders_[thread],
                   {.ends = end, .are_goals = floods_from_goals_, .max_distance = infinity, .wants_directions = false},
                   field, budgets);
    for (std::size_t other = 0; other < others.size() && !was_stopped(field.status); ++other)
      value(line, other) = field.at(others[other]).value_or(infinity);
    return {field.status, field.stats, field.algorithm, others.size()};
  }

  RouteFinders& finders_;
  TaskRunner& tasks_;
  std::span<const Cell> starts_, goals_;
  std::span<double> values_;
  const GridView& view_;
  bool is_symmetric_;  // Then routes are needed only on and above the diagonal.
  bool floods_from_goals_;
  std::size_t lines_;          // The fields that would fill it.
  std::size_t routes_;         // The routes that would.
  std::vector<Field> fields_;  // By thread.
};

}  // namespace

void fill_matrix(RouteFinders& finders, TaskRunner& tasks, std::span<const Cell> starts, std::span<const Cell> goals,
                 std::span<double> values, Meter& meter) {
  const auto view = finders[0].cache().view(meter);
  if (!view) return;
  if (!finders.rules().snap) return MatrixFinder(finders, tasks, starts, goals, values, *view).run(meter);
  const std::vector<Cell> snapped_starts = snapped(finders[0], starts, meter);
  const std::vector<Cell> snapped_goals = snapped(finders[0], goals, meter);
  if (!meter.stopped()) MatrixFinder(finders, tasks, snapped_starts, snapped_goals, values, *view).run(meter);
}

}  // namespace fewest::grid
