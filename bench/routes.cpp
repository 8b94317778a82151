#include <fewest/grid/generate.hpp>
#include "rivals.hpp"

namespace fewest::bench {
namespace {

using grid::Diagonals;
using grid::Prepare;

Rival routing_by(grid::Router& router) {
  return [&router](const Query& query) { return router.route(query.start, query.goal).cost; };
}

std::vector<double> costs_of(const Rival& rival, const std::vector<Query>& queries) {
  std::vector<double> costs(queries.size());
  std::ranges::transform(queries, costs.begin(), rival);
  return costs;
}

struct Run {
  double seconds = 0;
  double longest_setup = 0;  // Of one query.
};

// A new map and router each time, so that all the set-up is counted.
Run from_scratch(const grid::Map& original, Prepare prepare, std::span<const Query> queries) {
  const grid::Map map = original;  // NOLINT(performance-unnecessary-copy-initialization): a copy has no index.
  Run run;
  const auto ask_all = [&] {
    grid::Router router(map, {.diagonals = Diagonals::strict, .prepare = prepare});
    router.expect(queries.size());
    for (const Query& query : queries)
      run.longest_setup =
          std::max(run.longest_setup, router.route(query.start, query.goal, {.threads = 1}).stats.setup_seconds);
  };
  run.seconds = seconds_for(ask_all, 1);
  return run;
}

}  // namespace

void routes(const Folder& folder) {
  const auto all = workloads(folder, 300);
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    const bool slants = diagonals == Diagonals::strict;
    fmt::print("{}-connected routes, each asked once of a new router: how many times as fast as {}\n", slants ? 8 : 4,
               slants ? "A* on a binary heap" : "a queue");
    fmt::print("  {:<16} {:>9} {:>9} {:>9} {:>12}   {:<10} {:>8} {:>9}\n", "map", "plain", "no index", "indexed",
               slants ? "Boost.Graph" : "libtcod", "index", "size", "built in");
    GeometricMean unprepared, prepared, library;
    for (const Workload& work : all) {
      const Rival plain = slants ? plain_heap(work.map, true, Job::route) : plain_queue(work.map, Job::route);
      const auto costs = costs_of(plain, work.queries);
      const double baseline = time_rival(plain, work.queries, costs, 1);
      const auto ratio = [&](const Rival& rival) { return baseline / time_rival(rival, work.queries, costs, 1); };
      // libtcod's A* is not always optimal, so its answers are not checked.
      const auto unchecked = [&](const Rival& rival) {
        return baseline * static_cast<double>(costs.size()) / seconds_for([&] { costs_of(rival, work.queries); }, 1);
      };
      const grid::Rules rules{.diagonals = diagonals, .prepare = Prepare::never};
      grid::Router online(work.map, rules), indexed(work.map, rules);
      fmt::print("  {:<16} {:>9} {:>9.1f}", work.name, support::in_time(baseline),
                 unprepared.add(ratio(routing_by(online))));
      const grid::Index index = grid::Index::build(work.map, rules, {.threads = 1});
      indexed.use(index);
      fmt::print(" {:>9.1f}", prepared.add(ratio(routing_by(indexed))));
      fmt::print(
          " {:>12.2f}   {:<10} {:>8} {:>9}\n",
          library.add(slants ? ratio(boost_graph(work.map, Job::route)) : unchecked(libtcod(work.map, Job::route))),
          index.kind(), support::in_bytes(static_cast<double>(index.bytes())),
          support::in_time(index.stats.setup_seconds));
    }
    fmt::print("  {:<26} {:>9.1f} {:>9.1f} {:>12.2f}\n\n", "geometric mean", unprepared.value(), prepared.value(),
               library.value());
  }
}

void preparing(const Folder& folder) {
  fmt::print(
      "Prepare::automatic: its time over that of the better of never and always, set-up included, 8-connected\n");
  fmt::print("  {:<16} {:>14} {:>14} {:>15}\n", "map", "100 queries", "5,000 queries", "longest set-up");
  std::vector<Workload> all = workloads(folder, 1);
  for (Workload& work : weighted_workloads(folder, 1)) all.push_back(std::move(work));
  for (const Workload& work : all) {
    const auto queries = random_queries(work.map, 5000);
    fmt::print("  {:<16}", work.name);
    double longest_setup = 0;
    for (const std::size_t count : {100, 5000}) {
      std::array<double, 3> least{1e9, 1e9, 1e9};  // By Prepare. They take turns, so that noise falls on all alike.
      for (int turn = 0; turn < (count == 100 ? 7 : 2); ++turn) {
        for (const Prepare prepare : {Prepare::automatic, Prepare::never, Prepare::always}) {
          double& seconds = least[static_cast<std::size_t>(prepare)];
          if (turn > 0 && seconds > 2 * std::ranges::min(least) && prepare != Prepare::automatic) continue;
          const Run run = from_scratch(work.map, prepare, std::span(queries).first(count));
          seconds = std::min(seconds, run.seconds);
          if (prepare == Prepare::automatic) longest_setup = std::max(longest_setup, run.longest_setup);
        }
      }
      fmt::print(" {:>14.2f}", least[0] / std::min(least[1], least[2]));
    }
    fmt::print(" {:>15}\n", support::in_time(longest_setup));
  }
  fmt::print("\n");
}

void scaling(const Folder& /*folder*/) {
  fmt::print("A map with ten times the cells: how many times the cost, 8-connected\n");
  fmt::print("  {:<16} {:>8} {:>13} {:>10} {:>11} {:>15}\n", "map", "route", "route memory", "preparing", "index size",
             "prepared route");
  const auto generated = [](grid::MapKind kind) {
    return [kind](int side) { return grid::generate({side, side, kind}); };
  };
  const std::vector<std::pair<const char*, std::function<grid::Map(int)>>> makers{
      {"rooms", generated(grid::MapKind::rooms)},
      {"braided maze", generated(grid::MapKind::braided)},
      {"25% random", generated(grid::MapKind::random)},
      {"hills", hills}};
  for (const auto& [name, make] : makers) {
    const auto measure = [](const grid::Map& map) {
      const auto queries = random_queries(map, 100);
      const grid::Rules rules{.diagonals = Diagonals::strict, .prepare = Prepare::never};
      grid::Router router(map, rules);
      std::size_t bytes = 0;
      const auto pass = [&] {
        for (const Query& query : queries)
          bytes = std::max(bytes, router.route(query.start, query.goal).stats.peak_bytes);
      };
      const double route = seconds_for(pass, 1);
      const auto route_bytes = static_cast<double>(bytes);
      const grid::Index index = grid::Index::build(map, rules, {.threads = 1});
      router.use(index);
      return std::pair(std::array{route, route_bytes, index.stats.setup_seconds, static_cast<double>(index.bytes()),
                                  seconds_for(pass, 1)},
                       index.kind());
    };
    const auto [small, small_kind] = measure(make(512));
    const auto [large, large_kind] = measure(make(1619));
    fmt::print("  {:<16} {:>8.1f} {:>13.1f} {:>10.1f} {:>11.1f} {:>15.1f}   {}, {}\n", name, large[0] / small[0],
               large[1] / small[1], large[2] / small[2], large[3] / small[3], large[4] / small[4], small_kind,
               large_kind);
  }
  fmt::print("\n");
}

}  // namespace fewest::bench
