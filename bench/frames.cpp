// Work that must fit a game's frame: jobs in slices, repairs of fields, and a whole game.
#include <deque>
#include <numeric>

#include "bench.hpp"
#include "support/random.hpp"

namespace fewest::bench {
namespace {

using grid::Cell;
using grid::Diagonals;
using Clock = std::chrono::steady_clock;

constexpr int building_side = 4;

double seconds_since(Clock::time_point then) { return std::chrono::duration<double>(Clock::now() - then).count(); }
double sum_of(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

// Calls `visit(workload, diagonals)` for the maps with weights, and for those without under both usual rules.
void for_each_case(const Folder& folder, std::size_t queries, auto visit) {
  for (Workload& work : weighted_workloads(folder, queries)) visit(work, Diagonals::strict);
  for (const Diagonals diagonals : {Diagonals::strict, Diagonals::none})
    for (Workload& work : workloads(folder, queries)) visit(work, diagonals);
}

std::string name_of(const Workload& work, Diagonals diagonals) {
  return fmt::format("{}, {}", work.name, diagonals == Diagonals::none ? 4 : 8);
}

// The times of one kind of search, in one call and as a job.
struct SliceTimes {
  static constexpr double slice = 0.2e-3;

  double whole = 0, sliced = 0;
  std::vector<double> overruns;
  bool is_job_first = false;

  // The second to answer a query finds the processor's caches and predictions ready for it, so they take turns.
  void in_turns(auto call, auto job) {
    is_job_first = !is_job_first;
    if (is_job_first) job();
    whole += seconds_for(call, 1);
    if (!is_job_first) job();
  }

  auto run(auto begin) {
    const auto began = Clock::now();
    auto job = begin();
    for (bool has_ended = false; !has_ended;) {
      const auto turn = Clock::now();
      has_ended = job.run({.max_time = slice});
      overruns.push_back(std::max(0.0, seconds_since(turn) - slice));
    }
    sliced += seconds_since(began);
    return job;
  }

  [[nodiscard]] std::string text() const {
    return fmt::format("{:>9} {:>6.2f} {:>9}", support::in_time(whole), sliced / whole,
                       support::in_time(quantile(overruns, 0.99)));
  }
};

// Each way has its own copy of the map, so that neither finds the other's set-up done.
SliceTimes time_routes(const Workload& work, const grid::Rules& rules) {
  const grid::Map copy = work.map;
  grid::Router for_calls(work.map, rules);
  grid::Router for_jobs(copy, rules);
  SliceTimes times;
  for (const Query& query : work.queries) {
    double of_call = 0, of_job = 0;
    times.in_turns([&] { of_call = for_calls.route(query.start, query.goal).cost; },
                   [&] { of_job = times.run([&] { return for_jobs.begin(query.start, query.goal); }).result().cost; });
    require_same(of_job, of_call);
  }
  times.whole /= static_cast<double>(work.queries.size());
  times.sliced /= static_cast<double>(work.queries.size());
  return times;
}

SliceTimes time_fields(const Workload& work, const grid::Rules& rules) {
  constexpr std::size_t count = 50;
  const auto queries = std::span(work.queries).first(std::min(count, work.queries.size()));
  grid::Router router(work.map, rules);
  grid::Field whole, spare;
  SliceTimes times;
  for (const Query& query : queries) {
    const auto begin = [&] {
      return router.begin_field(query.start, std::numeric_limits<double>::infinity(), std::move(spare));
    };
    times.in_turns([&] { router.field(query.start, whole, {.threads = 1}); },
                   [&] { spare = std::move(times.run(begin).result()); });
    require_same(spare.at(query.goal).value_or(-1), whole.at(query.goal).value_or(-1));
  }
  times.whole /= static_cast<double>(queries.size());
  times.sliced /= static_cast<double>(queries.size());
  return times;
}

// Places buildings on open ground, and takes them away again in the same order.
class Builder {
 public:
  explicit Builder(grid::Map& map) : map_(map) {}

  // No building covers a cell for which `is_kept_clear(cell)` holds.
  void place_or_remove(auto is_kept_clear) {
    constexpr std::size_t most_standing = 10;
    if (standing_.size() == most_standing || (!standing_.empty() && random_.chance(0.4))) {
      for (const Cell cell : standing_.front()) map_.set_open(cell, true);
      standing_.pop_front();
      return;
    }
    std::vector<Cell> covered;
    grid::CellRect site;
    while (covered.empty() || std::ranges::any_of(covered, is_kept_clear)) {
      site = {{random_.below(map_.rows() - building_side), random_.below(map_.cols() - building_side)},
              building_side,
              building_side};
      covered = open_cells_in(site);
    }
    map_.fill_open(site, false);
    standing_.push_back(std::move(covered));
  }

 private:
  [[nodiscard]] std::vector<Cell> open_cells_in(grid::CellRect site) const {
    std::vector<Cell> cells;
    for (int row = site.corner.row; row < site.corner.row + site.rows; ++row)
      for (int col = site.corner.col; col < site.corner.col + site.cols; ++col)
        if (map_.is_open({row, col})) cells.push_back({row, col});
    return cells;
  }

  grid::Map& map_;
  support::Random random_{11};
  std::deque<std::vector<Cell>> standing_;
};

void require_same_distances(const grid::Field& ours, const grid::Field& theirs) {
  for (Cell cell; cell.row < ours.rows(); ++cell.row)
    for (cell.col = 0; cell.col < ours.cols(); ++cell.col)
      require_same(ours.at(cell).value_or(-1), theirs.at(cell).value_or(-1));
}

// Each frame is timed with its edit. Once all units have routes they keep asking, so that every frame is full.
void play(std::string_view name, std::size_t most_under_way) {
  constexpr std::size_t units = 500;
  constexpr int frames = 1000, frames_per_edit = 5;
  constexpr double frame = 2e-3, turn = 0.2e-3;
  grid::Map map = roads(512);
  const std::vector<Query> trips = random_queries(map, 40 * units);
  grid::Router router(map, {.diagonals = Diagonals::strict, .snap = true});
  Builder builder(map);
  std::deque<std::pair<std::size_t, grid::RouteJob>> waiting;  // With the number of its trip.
  std::size_t asked = 0, first_routes = 0;
  const auto ask = [&] {
    const Query& trip = trips.at(asked);
    waiting.emplace_back(asked++, router.begin(trip.start, trip.goal));
  };

  std::vector<double> times;
  int frames_for_first_routes = 0;
  while (std::ssize(times) < frames) {
    const auto began = Clock::now();
    while (asked < units) ask();
    if (times.size() % frames_per_edit == 0) builder.place_or_remove([](Cell) { return false; });
    for (double left = frame; (left = frame - seconds_since(began)) > 0;) {
      while (first_routes == units && waiting.size() < units) ask();
      auto [trip, job] = std::move(waiting.front());
      waiting.pop_front();
      if (!job.run({.max_time = std::min(left, turn)})) {
        const auto behind = static_cast<std::ptrdiff_t>(std::min(most_under_way - 1, waiting.size()));
        waiting.emplace(waiting.begin() + behind, trip, std::move(job));
        continue;
      }
      if (!job.result() && job.result().status != Status::unreachable) throw std::logic_error("a job failed");
      if (trip < units && ++first_routes == units) frames_for_first_routes = static_cast<int>(times.size()) + 1;
    }
    times.push_back(seconds_since(began));
  }
  fmt::print("  {:<26} {:>14} {:>11} {:>11} {:>8}\n", name,
             first_routes == units ? std::to_string(frames_for_first_routes) : "not all",
             support::in_time(quantile(times, 0.99)), support::in_time(quantile(times, 1)), asked - waiting.size());
}

}  // namespace

void jobs(const Folder& folder) {
  fmt::print("Jobs in slices of 0.2 ms: one call's time, the job's as a multiple, and the 99th centile of overruns\n");
  fmt::print("  {:<22} {:>9} {:>6} {:>9}   {:>9} {:>6} {:>9}\n", "map, neighbours", "a route", "job", "overrun",
             "a field", "job", "overrun");
  std::vector<double> overruns;
  GeometricMean of_routes, of_fields;
  for_each_case(folder, 300, [&](const Workload& work, Diagonals diagonals) {
    const grid::Rules rules{.diagonals = diagonals, .prepare = grid::Prepare::never};
    const SliceTimes routes = time_routes(work, rules);
    const SliceTimes fields = time_fields(work, rules);
    fmt::print("  {:<22} {}   {}\n", name_of(work, diagonals), routes.text(), fields.text());
    of_routes.add(routes.sliced / routes.whole);
    of_fields.add(fields.sliced / fields.whole);
    for (const SliceTimes* times : {&routes, &fields})
      overruns.insert(overruns.end(), times->overruns.begin(), times->overruns.end());
  });
  const auto on_time = std::ranges::count_if(overruns, [](double overrun) { return overrun < 0.1e-3; });
  fmt::print("  {:<32} {:>6.2f} {:>28.2f}\n", "geometric mean", of_routes.value(), of_fields.value());
  fmt::print("  {:.2f}% of {} slices overran by less than 0.1 ms.\n\n",
             100 * static_cast<double>(on_time) / static_cast<double>(overruns.size()),
             support::grouped(overruns.size()));
}

void repairs(const Folder& folder) {
  constexpr int edits_per_field = 40;
  fmt::print("A field after a 4x4 building is placed or removed: the mean times, and how many times as fast\n");
  fmt::print("  {:<22} {:>9} {:>9} {:>8} {:>16}\n", "map, neighbours", "afresh", "repaired", "ratio", "median repair");
  GeometricMean mean;
  for_each_case(folder, 10, [&](Workload& work, Diagonals diagonals) {
    grid::Router router(work.map, {diagonals});
    Builder builder(work.map);
    grid::Field repaired, fresh;
    std::vector<double> repairing, filling;
    for (const Query& query : work.queries) {
      router.field_to(query.goal, repaired, {.threads = 1});
      for (int edit = 0; edit < edits_per_field; ++edit) {
        builder.place_or_remove([&](Cell cell) { return cell == query.goal; });
        repairing.push_back(seconds_for([&] { router.repair(repaired, {.threads = 1}); }, 1));
        filling.push_back(seconds_for([&] { router.field_to(query.goal, fresh, {.threads = 1}); }, 1));
      }
      require_same_distances(repaired, fresh);
    }
    const auto count = static_cast<double>(filling.size());
    fmt::print("  {:<22} {:>9} {:>9} {:>8.1f} {:>16}\n", name_of(work, diagonals),
               support::in_time(sum_of(filling) / count), support::in_time(sum_of(repairing) / count),
               mean.add(sum_of(filling) / sum_of(repairing)), support::in_time(quantile(repairing, 0.5)));
  });
  fmt::print("  {:<42} {:>8.1f}\n\n", "geometric mean", mean.value());
}

void game(const Folder& /*folder*/) {
  fmt::print("500 units on a 512x512 map of roads and swamps, for 1,000 frames of 2 ms, with an edit every 5\n");
  fmt::print("  {:<26} {:>14} {:>11} {:>11} {:>8}\n", "jobs are run", "first routes by", "99% within", "longest",
             "routes");
  play("oldest first", 1);
  play("20 at a time, in turn", 20);
  play("all in turn", 500);
  fmt::print("\n");
}

}  // namespace fewest::bench
