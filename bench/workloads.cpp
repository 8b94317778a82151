#include <fstream>

#include <fewest/grid/generate.hpp>
#include "bench.hpp"
#include "support/random.hpp"

namespace fewest::bench {
namespace {

std::vector<Query> spaced_queries(const std::filesystem::path& scenario, std::size_t count) {
  std::ifstream in(scenario);
  std::vector<Query> all;
  std::string word;
  std::getline(in, word);
  for (Query q; in >> word >> word >> word >> word >> q.start.col >> q.start.row >> q.goal.col >> q.goal.row >> word;)
    all.push_back(q);
  std::vector<Query> spaced;
  for (std::size_t i = 0; i < count && !all.empty(); ++i) spaced.push_back(all[(2 * i + 1) * all.size() / (2 * count)]);
  return spaced;
}

// Blocks of many sizes on open ground, like a town.
grid::Map town(int side) {
  grid::Map map(side, side);
  support::Random random(1);
  for (int block = 0; block < side * side / 1200; ++block) {
    const grid::Cell corner{random.below(side), random.below(side)};
    const grid::Cell end{std::min(side, corner.row + 4 + random.below(32)),
                         std::min(side, corner.col + 4 + random.below(32))};
    for (int row = corner.row; row < end.row; ++row)
      for (int col = corner.col; col < end.col; ++col) map.set_open({row, col}, false);
  }
  return map;
}

}  // namespace

std::vector<Query> random_queries(const grid::Map& map, std::size_t count) {
  support::Random random(2);
  const auto any_cell = [&] { return grid::Cell{random.below(map.rows()), random.below(map.cols())}; };
  grid::Router router(map);
  grid::Field region;
  while (region.summary().reachable * 10 < static_cast<std::uint64_t>(map.rows()) * map.cols())
    router.field(any_cell(), region);
  std::vector<Query> queries;
  while (queries.size() < count)
    if (const Query query{any_cell(), any_cell()}; region.at(query.start) && region.at(query.goal))
      queries.push_back(query);
  return queries;
}

std::vector<Workload> workloads(const Folder& folder, std::size_t queries) {
  using grid::MapKind;
  std::vector<Workload> all;
  if (!folder.empty()) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      auto spaced = entry.path().extension() == ".map" ? spaced_queries(entry.path().string() + ".scen", queries)
                                                       : std::vector<Query>{};
      if (!spaced.empty()) all.push_back({entry.path().stem(), grid::read(entry.path()).map, std::move(spaced)});
    }
    std::ranges::sort(all, {}, &Workload::name);
    if (!all.empty()) return all;
  }
  all.push_back({"town", town(512), {}});
  all.push_back({"rooms", grid::generate({512, 512, MapKind::rooms}), {}});
  all.push_back({"perfect maze", grid::generate({512, 512, MapKind::perfect}), {}});
  all.push_back({"braided maze", grid::generate({512, 512, MapKind::braided}), {}});
  all.push_back({"10% random", grid::generate({512, 512, MapKind::random, 0, 0.1}), {}});
  all.push_back({"35% random", grid::generate({512, 512, MapKind::random, 0, 0.35}), {}});
  for (Workload& workload : all) workload.queries = random_queries(workload.map, queries);
  return all;
}

}  // namespace fewest::bench
