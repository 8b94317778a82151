#include <fewest/grid/generate.hpp>
#include "grid/router/route_finder.hpp"
#include "rivals.hpp"
#include "support/random.hpp"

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

std::size_t index_bytes(const grid::Map& map, const grid::Rules& rules) {
  const Options options;
  detail::Meter meter(options);
  grid::RouteFinder finder(grid::MapHandle::of(map), rules);
  grid::SharedCache& cache = finder.cache();
  return cache.index().get(cache.view(meter).value(), {Prepare::always, {}, {}}, meter)->bytes();
}

// A new map and router each time, so that all the set-up is counted.
double seconds_from_scratch(const grid::Map& original, const grid::Rules& rules, std::span<const Query> queries) {
  return seconds_for(
      [&] {
        const grid::Map map = original;  // NOLINT(performance-unnecessary-copy-initialization): a copy has no index.
        grid::Router router(map, rules);
        router.expect(queries.size());
        for (const Query& query : queries) router.route(query.start, query.goal);
      },
      1);
}

}  // namespace

void routes(const Folder& folder) {
  const auto all = workloads(folder, 100);
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    const bool slants = diagonals == Diagonals::strict;
    fmt::print("{}-connected routes: how many times as fast as {}; 'first' is a new router's first 100\n",
               slants ? 8 : 4, slants ? "A* on a binary heap" : "a queue");
    fmt::print("  {:<16} {:>9} {:>7} {:>7} {:>9} {:>12}   {:<14} {:>8} {:>9}\n", "map", "plain", "first", "warm",
               "prepared", slants ? "Boost.Graph" : "libtcod", "index", "size", "built in");
    GeometricMean first, warm, prepared, library;
    for (const Workload& work : all) {
      const Rival plain = slants ? plain_heap(work.map, true, Job::route) : plain_queue(work.map, Job::route);
      const auto costs = costs_of(plain, work.queries);
      const double baseline = time_rival(plain, work.queries, costs, 2);
      const auto ratio = [&](const Rival& rival, int runs) {
        return baseline / time_rival(rival, work.queries, costs, runs);
      };
      grid::Router online(work.map, {.diagonals = diagonals, .prepare = Prepare::never});
      fmt::print("  {:<16} {:>9} {:>7.1f}", work.name, support::in_time(baseline),
                 first.add(ratio(routing_by(online), 1)));
      fmt::print(" {:>7.1f}", warm.add(ratio(routing_by(online), 5)));
      const grid::Rules rules{.diagonals = diagonals, .prepare = Prepare::always};
      grid::Router indexed(work.map, rules);
      const grid::Route sample = indexed.route(work.queries[0].start, work.queries[0].goal);
      // libtcod's A* is not always optimal, so its answers are not checked.
      const auto unchecked = [&](const Rival& rival) {
        return baseline * 100 / seconds_for([&] { costs_of(rival, work.queries); }, 1);
      };
      fmt::print(
          " {:>9.1f} {:>12.2f}   {:<14} {:>8} {:>9}\n", prepared.add(ratio(routing_by(indexed), 5)),
          library.add(slants ? ratio(boost_graph(work.map, Job::route), 1) : unchecked(libtcod(work.map, Job::route))),
          sample.algorithm, support::in_bytes(static_cast<double>(index_bytes(work.map, rules))),
          support::in_time(sample.stats.setup_seconds));
    }
    fmt::print("  {:<26} {:>7.1f} {:>7.1f} {:>9.1f} {:>12.2f}\n\n", "geometric mean", first.value(), warm.value(),
               prepared.value(), library.value());
  }
}

void weights(const Folder& /*folder*/) {
  fmt::print("Weighted 512x512 maps\n");
  for (const bool whole : {true, false}) {
    grid::Map map = grid::generate({512, 512, grid::MapKind::random, 0, 0.1});
    support::Random random(3);
    for (int row = 0; row < map.rows(); ++row)
      for (int col = 0; col < map.cols(); ++col)
        if (map.is_open({row, col}))
          map.set_weight({row, col}, whole ? 1 + random.below(9) : 0.25 + random.below(4000) / 100.0);
    const auto queries = random_queries(map, 12);
    for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
      grid::Router router(map, {diagonals});
      grid::Field field;
      const Rival spreading = [&](const Query& query) {
        router.field(query.start, field);
        return field.at(query.goal).value_or(-1);
      };
      for (const Job job : {Job::route, Job::field}) {
        const Rival ours = job == Job::route ? routing_by(router) : spreading;
        const auto costs = costs_of(ours, queries);
        print_ratio(fmt::format("{}, {}-connected {}", whole ? "1 to 9" : "0.25 to 40",
                                diagonals == Diagonals::none ? 4 : 8, job == Job::route ? "route" : "field"),
                    time_rival(ours, queries, costs, 5), "a binary heap",
                    time_rival(plain_heap(map, diagonals != Diagonals::none, job), queries, costs, 5));
      }
    }
  }
  fmt::print("\n");
}

void preparing(const Folder& folder) {
  fmt::print(
      "Prepare::automatic: its time over that of the better of never and always, set-up included, 8-connected\n");
  fmt::print("  {:<16} {:>14} {:>14} {:>14}\n", "map", "1 query", "100 queries", "10,000 queries");
  for (const Workload& work : workloads(folder, 1)) {
    const auto queries = random_queries(work.map, 10'000);
    fmt::print("  {:<16}", work.name);
    for (const std::size_t count : {1, 100, 10'000}) {
      std::array<double, 3> least{1e9, 1e9, 1e9};  // By Prepare. They take turns, so that noise falls on all alike.
      for (int run = 0; run < (count == 1 ? 30 : count == 100 ? 9 : 3); ++run) {
        for (const Prepare prepare : {Prepare::automatic, Prepare::never, Prepare::always}) {
          double& seconds = least[static_cast<std::size_t>(prepare)];
          if (run > 0 && seconds > 3 * std::ranges::min(least) && prepare != Prepare::automatic) continue;
          seconds =
              std::min(seconds, seconds_from_scratch(work.map, {.diagonals = Diagonals::strict, .prepare = prepare},
                                                     std::span(queries).first(count)));
        }
      }
      fmt::print(" {:>14.2f}", least[0] / std::min(least[1], least[2]));
    }
    fmt::print("\n");
  }
  fmt::print("\n");
}

void scaling(const Folder& /*folder*/) {
  fmt::print("A map with ten times the cells: how many times the cost, 8-connected\n");
  fmt::print("  {:<16} {:>8} {:>13} {:>10} {:>11} {:>15}\n", "map", "route", "route memory", "preparing", "index size",
             "prepared route");
  for (const auto& [name, kind] : {std::pair{"rooms", grid::MapKind::rooms},
                                   {"braided maze", grid::MapKind::braided},
                                   {"25% random", grid::MapKind::random}}) {
    const auto measure = [](grid::MapKind which, int side) {
      const grid::Map map = grid::generate({side, side, which});
      const auto queries = random_queries(map, 60);
      std::size_t bytes = 0;
      const auto pass = [&](grid::Router& router) {
        return seconds_for([&] {
          for (const Query& query : queries)
            bytes = std::max(bytes, router.route(query.start, query.goal).stats.peak_bytes);
        });
      };
      grid::Router online(map, {.diagonals = Diagonals::strict, .prepare = Prepare::never});
      const double route = pass(online);
      const auto route_bytes = static_cast<double>(bytes);
      const grid::Rules rules{.diagonals = Diagonals::strict, .prepare = Prepare::always};
      grid::Router indexed(map, rules);
      const double setup = indexed.route(queries[0].start, queries[0].goal).stats.setup_seconds;
      return std::array{route, route_bytes, setup, static_cast<double>(index_bytes(map, rules)), pass(indexed)};
    };
    const auto small = measure(kind, 512);
    const auto large = measure(kind, 1619);
    fmt::print("  {:<16} {:>8.1f} {:>13.1f} {:>10.1f} {:>11.1f} {:>15.1f}\n", name, large[0] / small[0],
               large[1] / small[1], large[2] / small[2], large[3] / small[3], large[4] / small[4]);
  }
  fmt::print("\n");
}

}  // namespace fewest::bench
