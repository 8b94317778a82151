// Weighted maps, indexes and edits, beside release 1.0.0. Every query is asked once, with strict diagonals.
#include "bench.hpp"
#include "release/router.hpp"
#include "support/random.hpp"

namespace fewest::bench {

#ifdef FEWEST_HAS_RELEASE
namespace {

constexpr grid::Rules unprepared{.diagonals = grid::Diagonals::strict, .prepare = grid::Prepare::never};
constexpr std::size_t routes_between_edits = 20;

// A map with its own router, as release::Router is.
struct Ours {
  explicit Ours(const grid::Map& original, grid::Prepare prepare = grid::Prepare::never)
      : map(original), router(map, {.diagonals = unprepared.diagonals, .prepare = prepare}) {}
  Ours(const grid::Map& original, const grid::Index& index) : Ours(original) { router.use(index); }

  grid::Map map;
  grid::Router router;
};

release::Router released(const grid::Map& map, bool has_index) {
  const auto weight_of = [&](release::Cell cell) {
    return map.is_open({cell.row, cell.col}) ? map.weight({cell.row, cell.col}) : 0;
  };
  release::Router router(map.rows(), map.cols(), weight_of, has_index);
  for (grid::Cell cell; has_index; cell = {cell.row + (cell.col + 1) / map.cols(), (cell.col + 1) % map.cols()})
    has_index = router.route({cell.row, cell.col}, {cell.row, cell.col}) < 0;
  return router;
}

struct Runner {
  std::function<double(const Query&)> answer;  // The cost, or -1.
  std::function<void(grid::CellRect, double)> fill_weight{};
};

Runner routes_by(Ours& ours) {
  return {[&](const Query& query) {
            const grid::Route route = ours.router.route(query.start, query.goal);
            return route ? route.cost : -1;
          },
          [&](grid::CellRect block, double weight) { ours.map.fill_weight(block, weight); }};
}

Runner routes_by(release::Router& router) {
  return {[&](const Query& query) {
            return router.route({query.start.row, query.start.col}, {query.goal.row, query.goal.col});
          },
          [&](grid::CellRect block, double weight) {
            for (int row = 0; row < block.rows; ++row)
              for (int col = 0; col < block.cols; ++col)
                router.set_weight({block.corner.row + row, block.corner.col + col}, weight);
          }};
}

// A 4x4 block where a route starts is closed, opened or reweighted, in turn. It takes a weight from elsewhere on the
// map.
std::pair<grid::CellRect, double> edit_for(const Workload& work, std::size_t number, support::Random& random) {
  const auto somewhere = [&] { return work.queries[random.below(work.queries.size())].start; };
  const grid::Cell near =
      number % 3 == 1 ? grid::Cell{random.below(work.map.rows()), random.below(work.map.cols())} : somewhere();
  const grid::CellRect block{{std::min(near.row, work.map.rows() - 4), std::min(near.col, work.map.cols() - 4)}, 4, 4};
  return {block, number % 3 == 0 ? 0 : work.map.weight(somewhere())};
}

// Each runner's time for a query. They take turns, so that the machine's drift falls on all alike.
std::vector<double> race(const Workload& work, std::size_t count, const std::vector<Runner>& runners,
                         bool has_edits = false) {
  const std::size_t turn = has_edits ? routes_between_edits : std::max<std::size_t>(count / 5, 1);
  count = std::min(count, work.queries.size());
  support::Random random(4);
  std::vector<double> seconds(runners.size());
  std::vector<std::vector<double>> costs(runners.size(), std::vector<double>(count));
  for (std::size_t first = 0; first < count; first += turn) {
    const auto edit = edit_for(work, first / turn, random);
    for (std::size_t who = 0; who < runners.size(); ++who) {
      const auto take_a_turn = [&] {
        if (has_edits) runners[who].fill_weight(edit.first, edit.second);
        for (std::size_t i = first; i < std::min(first + turn, count); ++i)
          costs[who][i] = runners[who].answer(work.queries[i]);
      };
      seconds[who] += seconds_for(take_a_turn, 1) / static_cast<double>(count);
    }
  }
  for (const auto& theirs : costs)
    for (std::size_t i = 0; i < count; ++i) require_same(costs[0][i], theirs[i]);
  return seconds;
}

void print_index(const grid::Index& index) {
  fmt::print("   {:<10} {:>8} {:>9}\n", index.kind(), support::in_bytes(static_cast<double>(index.bytes())),
             support::in_time(index.stats.setup_seconds));
}

}  // namespace

void weights(const Folder& folder) {
  fmt::print(
      "Weighted maps: how many times as fast as release 1.0.0; 'edited' has the index and an edit every 20 routes\n");
  fmt::print("  {:<12} {:>7} {:>7} {:>8} {:>7}   {:<10} {:>8} {:>9}\n", "map", "field", "route", "indexed", "edited",
             "index", "size", "built in");
  for (const Workload& work : weighted_workloads(folder, 600)) {
    const grid::Index index = grid::Index::build(work.map, unprepared, {.threads = 1});
    release::Router old = released(work.map, false);
    Ours plain(work.map), indexed(work.map, index);
    grid::Field field;
    const auto our_field = [&](const Query& query) {
      plain.router.field(query.start, field, {.threads = 1});
      return field.at(query.goal).value_or(-1);
    };
    const auto old_field = [&](const Query& query) {
      return old.field({query.start.row, query.start.col}, {query.goal.row, query.goal.col});
    };
    const auto fields = race(work, 20, {{old_field}, {our_field}});
    const auto routes = race(work, 200, {routes_by(old), routes_by(plain), routes_by(indexed)});
    const auto edited = race(work, 600, {routes_by(old), routes_by(indexed)}, true);
    fmt::print("  {:<12} {:>7.1f} {:>7.1f} {:>8.1f} {:>7.1f}", work.name, fields[0] / fields[1], routes[0] / routes[1],
               routes[0] / routes[2], edited[0] / edited[1]);
    print_index(index);
  }
  fmt::print("\n");
}

void indexes(const Folder& folder) {
  fmt::print("Without weights: how many times as fast as release 1.0.0's indexed route, and as its field\n");
  fmt::print("  {:<16} {:>9} {:>7} {:>7} {:>7} {:>7}   {:<10} {:>8} {:>9}\n", "map", "1.0.0", "route", "cost", "costs",
             "field", "index", "size", "built in");
  GeometricMean by_route, by_cost, by_costs, by_field;
  for (const Workload& work : workloads(folder, 1000)) {
    const grid::Index index = grid::Index::build(work.map, unprepared, {.threads = 1});
    release::Router old = released(work.map, true);
    Ours ours(work.map, index);
    const auto routes = race(work, 1000, {routes_by(old), routes_by(ours)});

    // The labels of those queries are in the cache now, so costs are asked of others.
    const Workload others{work.name, {}, random_queries(work.map, 3000)};
    const std::span<const Query> queries = others.queries;
    std::vector<grid::RouteQuery> list;
    for (const Query& query : queries.subspan(1000)) list.push_back({query.start, query.goal});
    const auto our_cost = [&](const Query& query) { return ours.router.cost(query.start, query.goal); };
    const auto costs = race({work.name, work.map, others.queries}, 1000, {routes_by(old), {our_cost}});
    const double listed =
        seconds_for([&] { ours.router.costs(list, {.threads = 1}); }, 1) / static_cast<double>(list.size());

    grid::Field field;
    const auto our_field = [&](const Query& query) {
      ours.router.field(query.start, field, {.threads = 1});
      return field.at(query.goal).value_or(-1);
    };
    const auto old_field = [&](const Query& query) {
      return old.field({query.start.row, query.start.col}, {query.goal.row, query.goal.col});
    };
    const auto fields = race(work, 10, {{old_field}, {our_field}});
    fmt::print("  {:<16} {:>9} {:>7.1f} {:>7.1f} {:>7.1f} {:>7.1f}", work.name, support::in_time(routes[0]),
               by_route.add(routes[0] / routes[1]), by_cost.add(costs[0] / costs[1]), by_costs.add(costs[0] / listed),
               by_field.add(fields[0] / fields[1]));
    print_index(index);
  }
  fmt::print("  {:<26} {:>7.1f} {:>7.1f} {:>7.1f} {:>7.1f}\n\n", "geometric mean", by_route.value(), by_cost.value(),
             by_costs.value(), by_field.value());
}

void edits(const Folder& folder) {
  fmt::print("Without weights, with an edit every 20 routes: how many times as fast as with no index\n");
  fmt::print("  {:<16} {:>9} {:>7} {:>10}\n", "map", "no index", "given", "automatic");
  for (Workload& work : workloads(folder, 1)) {
    work.queries = random_queries(work.map, 2000);
    Ours plain(work.map), given(work.map, grid::Index::build(work.map, unprepared)),
        automatic(work.map, grid::Prepare::automatic);
    const auto seconds = race(work, 2000, {routes_by(plain), routes_by(given), routes_by(automatic)}, true);
    fmt::print("  {:<16} {:>9} {:>7.2f} {:>10.2f}\n", work.name, support::in_time(seconds[0]), seconds[0] / seconds[1],
               seconds[0] / seconds[2]);
  }
  fmt::print("\n");
}

#else

void weights(const Folder& /*folder*/) { fmt::print("This benchmark needs release 1.0.0 from git's history.\n"); }
void indexes(const Folder& folder) { weights(folder); }
void edits(const Folder& folder) { weights(folder); }

#endif

}  // namespace fewest::bench
