#include "rivals.hpp"

namespace fewest::bench {

void fields(const Folder& folder) {
  fmt::print("4-connected distance fields: the time for one, and how many times as fast that is\n");
  fmt::print("  {:<18} {:>9} {:>8} {:>8} {:>12} {:>8}\n", "map", "fewest", "method", "a queue", "Boost.Graph",
             "libtcod");
  GeometricMean queue, boost, tcod;
  for (const Workload& work : workloads(folder, 20)) {
    grid::Router router(work.map);
    grid::Field field;
    const Rival ours = [&](const Query& query) {
      router.field(query.start, field, {.threads = 1});
      return field.at(query.goal).value_or(-1);
    };
    std::vector<double> costs(work.queries.size());
    std::ranges::transform(work.queries, costs.begin(), ours);
    const double time = time_rival(ours, work.queries, costs, 5);
    const auto ratio = [&](const Rival& rival, int runs) {
      return time_rival(rival, work.queries, costs, runs) / time;
    };
    fmt::print("  {:<18} {:>9} {:>8} {:>8.2f} {:>12.1f} {:>8.1f}\n", work.name, support::in_time(time), field.algorithm,
               queue.add(ratio(plain_queue(work.map, Job::field), 5)),
               boost.add(ratio(boost_graph(work.map, Job::field), 2)),
               tcod.add(ratio(libtcod(work.map, Job::field), 1)));
  }
  fmt::print("  {:<37} {:>8.2f} {:>12.1f} {:>8.1f}\n\n", "geometric mean", queue.value(), boost.value(), tcod.value());
}

void inflation(const Folder& /*folder*/) {
  fmt::print("Inflating the walls of a map of rooms: the time for each cell\n");
  fmt::print("  {:<12} {:>10} {:>10} {:>10}\n", "map", "radius 5", "50", "5,000");
  for (const int side : {1265, 4000}) {
    grid::Map map = grid::generate({side, side, grid::MapKind::rooms});
    fmt::print("  {:<12}", fmt::format("{0}x{0}", side));
    for (const double radius : {5, 50, 5000}) {
      const double seconds = seconds_for([&] {
        map = grid::Map(map);  // A copy has no terrain yet.
        std::ignore = grid::Router(map, {.inflate = {radius, 4}}).snap({0, 0});
      });
      fmt::print(" {:>7.1f} ns", 1e9 * seconds / side / side);
    }
    fmt::print("\n");
  }
  fmt::print("\n");
}

void raster(const Folder& /*folder*/) {
  fmt::print("A weighted field, 8-connected\n");
  fmt::print("  {:<12} {:>11} {:>12} {:>9} {:>13}\n", "raster", "one thread", "two threads", "gain", "bytes a cell");
  for (const int side : {1265, 4000}) {  // The second has ten times the cells.
    const grid::Map map = hills(side);
    grid::Router router(map, {grid::Diagonals::strict});
    std::array<double, 2> seconds{};
    std::size_t bytes = 0;
    for (const Query& query : random_queries(map, 4)) {
      std::array<double, 2> least{1e9, 1e9};  // Of three turns, as other work on the machine disturbs two threads most.
      for (unsigned turn = 0; turn < 6; ++turn) {
        grid::Field field;
        router.field(query.start, field, {.threads = 1 + turn % 2});
        least.at(turn % 2) = std::min(least.at(turn % 2), field.stats.seconds);
        bytes = std::max(bytes, field.stats.peak_bytes);
      }
      seconds = {seconds[0] + least[0] / 4, seconds[1] + least[1] / 4};
    }
    fmt::print("  {:<12} {:>11} {:>12} {:>9.2f} {:>13.1f}\n", fmt::format("{0}x{0}", side),
               support::in_time(seconds[0]), support::in_time(seconds[1]), seconds[0] / seconds[1],
               static_cast<double>(bytes) / side / side);
  }
  fmt::print("\n");
}

}  // namespace fewest::bench
