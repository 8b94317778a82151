// Any-angle routes beside routes by steps, and their matrices and jobs beside single calls.
#include "bench.hpp"

namespace fewest::bench {
namespace {

constexpr grid::Rules without_preparing{.diagonals = grid::Diagonals::strict, .prepare = grid::Prepare::never};

// Each run has a new router, which is asked each query once.
template <class Router>
double seconds_per_route(const Workload& workload, const grid::Index& index, double& total_cost) {
  const double seconds = seconds_for([&] {
    Router router(workload.map, without_preparing);
    router.use(index);
    total_cost = 0;
    for (const Query& query : workload.queries) total_cost += router.route(query.start, query.goal).cost;
  });
  return seconds / static_cast<double>(workload.queries.size());
}

void time_angle_routes(const Workload& workload, const grid::Index& index) {
  double by_steps = 0, searched = 0, indexed = 0;
  const double steps = seconds_per_route<grid::Router>(workload, {}, by_steps);
  print_ratio("a route", seconds_per_route<grid::AnyAngleRouter>(workload, {}, searched), "by steps", steps);
  print_ratio("with the index", seconds_per_route<grid::AnyAngleRouter>(workload, index, indexed), "by steps", steps);
  require_same(searched, indexed);
  fmt::print("  {:.1f}% shorter; {} of {}, built in {}\n", 100 * (1 - searched / by_steps), index.kind(),
             support::in_bytes(static_cast<double>(index.bytes())), support::in_time(index.stats.setup_seconds));
}

void time_angle_matrix(const Workload& workload, const grid::Index& index, std::size_t side, std::string_view what) {
  std::vector<grid::Position> starts, goals;
  for (std::size_t i = 0; i < std::min(side, workload.queries.size()); ++i) {
    starts.emplace_back(workload.queries[i].start);
    goals.emplace_back(workload.queries[i].goal);
  }
  std::vector<grid::AnyAngleQuery> pairs;
  for (const grid::Position start : starts)
    for (const grid::Position goal : goals) pairs.push_back({start, goal});
  grid::Costs matrix, costs;
  const auto with_a_new_router = [&](auto ask) {
    grid::AnyAngleRouter router(workload.map, without_preparing);
    router.use(index);
    return seconds_for([&] { ask(router); }, 1);
  };
  const double ours = with_a_new_router([&](auto& router) { matrix = router.matrix(starts, goals, {.threads = 1}); });
  const double theirs = with_a_new_router([&](auto& router) { costs = router.costs(pairs, {.threads = 1}); });
  for (std::size_t at = 0; at < pairs.size(); ++at) require_same(matrix.values[at], costs.values[at]);
  print_ratio(what, ours, "a route for each pair", theirs);
}

void time_angle_jobs(const Workload& workload) {
  constexpr double slice = 0.0002, tolerance = 0.0001;
  double by_calls = 0, by_jobs = 0;
  const double calls = seconds_per_route<grid::AnyAngleRouter>(workload, {}, by_calls);
  std::uint64_t slices = 0, late = 0;
  const double jobs = seconds_for([&] {
    grid::AnyAngleRouter router(workload.map, without_preparing);
    by_jobs = 0;
    for (const Query& query : workload.queries) {
      grid::AnyAngleJob job = router.begin(query.start, query.goal);
      for (; !job.has_ended(); ++slices)
        late += seconds_for([&] { job.run({.max_time = slice}); }, 1) > slice + tolerance ? 1 : 0;
      by_jobs += job.result().cost;
    }
  });
  require_same(by_jobs, by_calls);
  print_ratio("a job in slices of 0.2 ms", jobs / static_cast<double>(workload.queries.size()), "one call", calls);
  fmt::print("  {} of {} slices overran by 0.1 ms\n", late, slices);
}

}  // namespace

void angles(const Folder& folder) {
  constexpr std::size_t queries = 500;
  for (const Workload& workload : workloads(folder, queries)) {
    fmt::print("Any angle on {}\n", workload.name);
    const grid::Index index = grid::Index::build_any_angle(workload.map);
    time_angle_routes(workload, index);
    time_angle_matrix(workload, {}, 4, "a 4x4 matrix");
    time_angle_matrix(workload, {}, 40, "a 40x40 matrix");
    time_angle_matrix(workload, index, 40, "with the index");
    time_angle_jobs(workload);
  }
}

}  // namespace fewest::bench
