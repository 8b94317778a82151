#include "bench.hpp"

namespace fewest::bench {
namespace {

// Racks with aisles between them. With weights, the floor is dearer near a rack.
grid::Map warehouse(bool has_weights) {
  constexpr int side = 400;
  grid::Map map(side, side);
  for (const int margin : {2, 1, 0}) {
    if (margin > 0 && !has_weights) continue;
    for (int row = 10; row < side - 14; row += 12)
      for (int col = 10; col < side - 64; col += 64)
        map.fill_weight({{row - margin, col - margin}, 4 + 2 * margin, 56 + 2 * margin},
                        margin > 0 ? 6 - 2 * margin : 0);
  }
  return map;
}

}  // namespace

void matrices(const Folder& folder) {
  constexpr grid::Rules rules{.diagonals = grid::Diagonals::strict, .prepare = grid::Prepare::never};
  constexpr std::size_t most_sampled = 1000;
  constexpr std::size_t most_columns = 20'000;
  const Options one_thread{.threads = 1};
  fmt::print("Matrices: the time as a share of the better of a route for each pair and a field for each line\n");
  fmt::print("  {:<20} {:>8} {:>9} {:>9} {:>7} {:>8} {:>7}   {}\n", "map", "size", "routes", "fields", "matrix",
             "indexed", "next", "method");
  std::vector<Workload> all;
  all.push_back({"warehouse", warehouse(false), {}});
  all.push_back({"weighted warehouse", warehouse(true), {}});
  for (Workload& work : workloads(folder, 1)) all.push_back(std::move(work));
  for (Workload& work : weighted_workloads(folder, 1)) all.push_back(std::move(work));

  for (const Workload& work : all) {
    const grid::Index index = grid::Index::build(work.map, rules);
    const auto queries = random_queries(work.map, 2 * most_columns);
    for (const auto& [rows, cols] :
         {std::pair<std::size_t, std::size_t>{200, 200}, {10, 10}, {1, 200}, {24, most_columns}}) {
      std::vector<grid::Cell> starts, goals;
      for (std::size_t i = 0; i < rows; ++i) starts.push_back(queries[i].start);
      for (std::size_t i = 0; i < cols; ++i) goals.push_back(queries[i].goal);
      const int runs = rows * cols < most_sampled ? 5 : 1;

      grid::Costs plain, indexed;
      const double matrix =
          seconds_for([&] { plain = grid::Router(work.map, rules).matrix(starts, goals, one_thread); }, runs);
      grid::Router with_index(work.map, rules);
      with_index.use(index);
      const double with = seconds_for([&] { indexed = with_index.matrix(starts, goals, one_thread); }, 1);
      for (std::size_t i = 0; i < plain.values.size(); ++i) require_same(indexed.values[i], plain.values[i]);
      std::vector<grid::Cell> next_starts, next_goals;  // For a second matrix on that router, among other places.
      for (std::size_t i = 0; i < rows; ++i) next_starts.push_back(queries[most_columns + i].start);
      for (std::size_t i = 0; i < cols; ++i) next_goals.push_back(queries[most_columns + i].goal);
      const double next = seconds_for([&] { with_index.matrix(next_starts, next_goals, one_thread); }, 1);

      // Where a route for each pair would take minutes, an even sample of them is timed.
      const std::size_t stride = plain.algorithm == "jps" ? 1 : rows * cols / most_sampled * 3 + 1;
      const auto each_pair = [&] {
        grid::Router router(work.map, rules);
        for (std::size_t i = 0; i < plain.values.size(); i += stride)
          require_same(plain.values[i], router.route(starts[i / cols], goals[i % cols]).cost);
      };
      std::vector<double> values;
      values.reserve(rows * cols);
      const auto each_line = [&] {
        grid::Router router(work.map, rules);
        grid::Field field;
        values.clear();
        for (const grid::Cell start : starts) {
          router.field(start, field, one_thread);
          for (const grid::Cell goal : goals) values.push_back(field.at(goal).value_or(0));
        }
      };
      const double routes = seconds_for(each_pair, runs > 1 ? 2 : 1) * static_cast<double>(stride);
      const double fields = seconds_for(each_line, runs);
      const double better = std::min(routes, fields);
      fmt::print("  {:<20} {:>8} {:>9} {:>9} {:>7.2f} {:>8.3f} {:>7.3f}   {}, {}\n", work.name,
                 fmt::format("{}x{}", rows, cols), support::in_time(routes), support::in_time(fields), matrix / better,
                 with / better, next / better, plain.algorithm, indexed.algorithm);
    }
  }
  fmt::print("\n");
}

}  // namespace fewest::bench
