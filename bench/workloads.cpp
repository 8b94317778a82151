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
  count = std::min(count, all.size());
  std::vector<Query> spaced(count);
  for (std::size_t i = 0; i < count; ++i) spaced[i] = all[(2 * i + 1) * all.size() / (2 * count)];
  support::Random random(7);  // Neighbouring rows of a scenario are alike.
  for (std::size_t i = 1; i < count; ++i) std::swap(spaced[i], spaced[random.below(i + 1)]);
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

grid::Map noise(int side) {
  support::Random random(3);
  std::vector<int> weights(static_cast<std::size_t>(side) * side);
  for (int& weight : weights) weight = 1 + random.below(9);
  return grid::Map::from_weights(grid::ArrayView(weights.data(), side, side));
}

grid::Map patches(int side) {
  grid::Map map = town(side);
  support::Random random(6);
  for (int patch = 0; patch < 8; ++patch)
    map.fill_weight({{random.below(side - 16), random.below(side - 16)}, 16, 16}, 4);
  return map;
}

}  // namespace

grid::Map roads(int side) {
  grid::Map map = town(side);
  const auto weigh = [&](grid::Cell corner, int rows, int cols, double weight) {
    for (int row = corner.row; row < std::min(side, corner.row + rows); ++row)
      for (int col = corner.col; col < std::min(side, corner.col + cols); ++col)
        if (map.is_open({row, col})) map.set_weight({row, col}, weight);
  };
  support::Random random(5);
  weigh({0, 0}, side, side, 3);
  for (int swamp = 0; swamp < side / 16; ++swamp) weigh({random.below(side), random.below(side)}, 30, 30, 8);
  for (int road = 0; road < side / 64; ++road) {
    weigh({random.below(side), 0}, 2, side, 1);
    weigh({0, random.below(side)}, side, 2, 1);
  }
  return map;
}

grid::Map hills(int side) {
  std::vector<float> weights;
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      const double height = std::sin(row / 37.0 + std::sin(col / 91.0)) +
                            std::sin(col / 29.0 + 2 * std::sin(row / 113.0)) + std::sin((row + 2 * col) / 17.0) / 2;
      weights.push_back(static_cast<float>(std::exp(1.5 + 0.6 * height)));
    }
  }
  return grid::Map::from_weights(grid::ArrayView(weights.data(), side, side));
}

std::vector<Workload> weighted_workloads(const Folder& folder, std::size_t queries) {
  constexpr std::uintmax_t least_bytes = 1 << 16;  // A smaller map is no benchmark.
  std::vector<Workload> all;
  if (!folder.empty()) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
      if (entry.path().extension() == ".npy" && entry.file_size() >= least_bytes)
        all.push_back({entry.path().stem(), grid::read(entry.path(), {.weights = true}).map, {}});
    std::ranges::sort(all, {}, &Workload::name);
  }
  if (all.empty())
    all = {
        {"hills", hills(512), {}}, {"noise", noise(512), {}}, {"roads", roads(512), {}}, {"patches", patches(512), {}}};
  for (Workload& workload : all) workload.queries = random_queries(workload.map, queries);
  return all;
}

std::vector<Query> random_queries(const grid::Map& map, std::size_t count) {
  support::Random random(2);
  const auto any_cell = [&] { return grid::Cell{random.below(map.rows()), random.below(map.cols())}; };
  grid::Router router(map);
  grid::Field region;
  // It takes a region of a tenth of the map, or settles for less if it finds none.
  for (std::uint64_t share = 10;
       region.summary().reachable * share < static_cast<std::uint64_t>(map.rows()) * map.cols(); ++share)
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
