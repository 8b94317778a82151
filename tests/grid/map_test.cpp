#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <climits>
#include <memory>

#include "grid/clearance/clearance.hpp"
#include "grid/map_data.hpp"
#include "helpers/maps.hpp"
#include "helpers/vector_targets.hpp"

namespace fewest::test {
namespace {

using namespace grid;

CellRect any_rect(const Map& map, support::Random& random) {
  const Cell corner = any_cell(map, random);
  return {corner, random.below(std::min(map.rows() - corner.row, 9) + 1), random.below(map.cols() - corner.col + 1)};
}

double cost_along_the_top(Router& router) { return router.route({0, 0}, {0, 2}).cost; }

// Its cost along the top row is 2 times the weight.
Map map_of_weight(double weight) {
  Map map(1, 3);
  map.fill_weight({{0, 0}, 1, 3}, weight);
  return map;
}

TEST(Map, RefusesWhatItCannotHold) {
  EXPECT_THROW(Map(-1, 5), Error);
  EXPECT_THROW(Map(40'000, 40'000), Error);
  EXPECT_THROW(generate({0, 5, MapKind::random}), Error);
  EXPECT_THROW(generate({5, 5, MapKind::random, 1, 1.5}), Error);
  Map map(2, 2);
  EXPECT_THROW(map.set_open({2, 0}, true), Error);
  EXPECT_THROW(map.set_weight({0, 0}, std::nan("")), Error);
  for (const CellRect outside :
       {CellRect{{1, 1}, 2, 1}, CellRect{{-1, 0}, 1, 1}, CellRect{{0, 0}, 1, -1}, CellRect{{1, 1}, 1, INT_MAX}})
    EXPECT_THROW(map.fill_open(outside, false), Error);
  EXPECT_THROW(map.fill_weight({{0, 0}, 2, 2}, 1e101), Error);
  EXPECT_TRUE(map.is_open({1, 1}) && !map.has_weights());
  for (const double wall : {0.0, -1.0, infinity}) {
    map.set_weight({0, 0}, 3);
    map.set_weight({0, 0}, wall);
    EXPECT_FALSE(map.is_open({0, 0}));
  }
}

TEST(Map, ComesFromArraysWithAnyStrides) {
  const std::array<std::uint8_t, 6> walls{0, 255, 0, 0, 0, 1};
  const Map turned = Map::from_walls(ArrayView(walls.data(), 3, 2, 1, 3));
  EXPECT_TRUE(turned.is_open({0, 1}) && !turned.is_open({1, 0}) && !turned.is_open({2, 1}) && !turned.has_weights());

  const std::array<double, 6> weights{2.5, 0, -1, std::nan(""), infinity, 1};
  const Map mirrored = Map::from_weights(ArrayView(&weights[5], 1, 6, 0, -1));
  for (int col = 0; col < 6; ++col) EXPECT_EQ(mirrored.is_open({0, col}), col == 0 || col == 5) << col;
  EXPECT_EQ(mirrored.weight({0, 5}), 2.5);
  EXPECT_TRUE(mirrored.has_weights());

  const double too_light = 1e-200;
  EXPECT_THROW(Map::from_weights(ArrayView(&too_light, 1, 1)), Error);
}

TEST(Map, FromAnArrayIsWhatEditsWouldMakeIt) {
  for_each_vector_target([] {
    support::Random random(17);
    for (int trial = 0; trial < 30; ++trial) {
      const int rows = 1 + static_cast<int>(random.below(9));
      const int cols = trial < 3 ? 63 + trial : 1 + static_cast<int>(random.below(200));
      const std::array rare{0.0, -2.0, infinity, -infinity, std::nan(""), 0.25, 7.0, 1e-100, 1e100};
      const double share = trial % 2 == 0 ? 0.5 : 0.004;  // So that the first weight may come in a late row.
      std::vector<double> weights(rows * cols, 1);
      Map edited(rows, cols);
      for (int at = 0; at < rows * cols; ++at) {
        if (random.chance(share)) weights[at] = rare[random.below(rare.size())];
        edited.set_weight({at / cols, at % cols}, std::isnan(weights[at]) ? 0 : weights[at]);
      }
      const Map made = Map::from_weights(ArrayView(weights.data(), rows, cols));
      ASSERT_EQ(MapData::of(made).open, MapData::of(edited).open);
      ASSERT_EQ(MapData::of(made).weights.least(), MapData::of(edited).weights.least());
      ASSERT_EQ(made.has_weights(), edited.has_weights());
      for (int at = 0; at < rows * cols; ++at)
        ASSERT_EQ(made.weight({at / cols, at % cols}), edited.weight({at / cols, at % cols}));

      weights.back() = trial % 2 == 0 ? 1e101 : 1e-101;
      try {
        Map::from_weights(ArrayView(weights.data(), rows, cols));
        FAIL() << "a weight out of range was taken";
      } catch (const Error& error) {
        EXPECT_TRUE(std::string(error.what()).starts_with(fmt::format("row {}, column {}: ", rows - 1, cols - 1)));
      }
    }
  });
}

TEST(Map, KnowsItsLeastWeightThroughEveryEdit) {
  support::Random random(21);
  for (int trial = 0; trial < 40; ++trial) {
    Map map = any_map(random, 90);
    for (int edit = 0; edit < 30; ++edit) {
      const CellRect area = random.chance(0.2) ? CellRect{{0, 0}, map.rows(), map.cols()} : any_rect(map, random);
      constexpr std::array weights{1.0, 1.0, 0.0, 0.5, 2.0, 7.0, 1e-20};
      if (random.chance(0.3)) {
        map.fill_open(area, random.chance(0.5));
      } else {
        map.fill_weight(area, weights[random.below(weights.size())]);
      }
      double least = infinity;
      bool any = false;
      for (Cell cell; cell.row < map.rows(); ++cell.row) {
        for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
          if (!map.is_open(cell)) continue;
          least = std::min(least, map.weight(cell));
          any = any || map.weight(cell) != 1;
        }
      }
      ASSERT_EQ(map.has_weights(), any) << trial;
      ASSERT_EQ(MapData::of(map).weights.least(), any ? least : 1) << trial;
    }
  }
}

TEST(Map, RoutersSeeEditsOfRectangles) {
  support::Random random(22);
  for (int trial = 0; trial < 150; ++trial) {
    Map map = any_map(random, 40);
    Rules rules = any_rules(random);
    if (trial % 3 == 0) rules.radius = 1 + random.below(4) / 2.0;
    Router router(map, rules);
    for (int round = 0; round < 5; ++round) {
      const auto starts = some_cells(map, random);
      const auto goals = some_cells(map, random);
      ASSERT_TRUE(Reference(map, rules, starts).agrees(router.route(starts, goals), goals)) << trial;
      if (random.chance(0.8)) {
        map.fill_open(any_rect(map, random), random.chance(0.7));
      } else {
        map.fill_weight(any_rect(map, random), random.below(3));
      }
    }
  }
}

TEST(Map, TakesItsRoutersAlongWhenItIsMoved) {
  auto first_home = std::make_unique<Map>(map_of_weight(2));
  Router router(*first_home);
  std::vector<Map> maps;
  maps.push_back(std::move(*first_home));
  EXPECT_EQ(first_home->rows(), 0);
  first_home.reset();
  maps.resize(100);
  maps[0].set_weight({0, 2}, 5);
  EXPECT_EQ(cost_along_the_top(router), 7);

  maps[1] = std::move(maps[0]);
  maps[1].set_weight({0, 2}, 6);
  EXPECT_EQ(cost_along_the_top(router), 8);
  maps[1] = map_of_weight(10);
  EXPECT_EQ(cost_along_the_top(router), 20);
  maps.clear();
  EXPECT_EQ(cost_along_the_top(router), 20);
}

TEST(Map, RoutersStayWithAVariableThatIsGivenAnotherMap) {
  Map front = map_of_weight(2);
  Map back = map_of_weight(3);
  Router of_front(front);
  Router of_back(back);
  std::swap(front, back);
  EXPECT_EQ(cost_along_the_top(of_front), 6);
  EXPECT_EQ(cost_along_the_top(of_back), 4);

  const Map kept = std::move(front);
  Router of_kept(kept);
  front = back;
  front.set_weight({0, 2}, 9);
  EXPECT_EQ(cost_along_the_top(of_front), 11);
  EXPECT_EQ(cost_along_the_top(of_back), 4);
  EXPECT_EQ(cost_along_the_top(of_kept), 6);
}

// Radii on both sides of the one at which the method changes, against the nearest wall by brute force.
TEST(Clearance, AgreesWithTheDistanceToEveryWall) {
  support::Random random(23);
  const Options options;
  for (int trial = 0; trial < 40; ++trial) {
    Map map(1 + random.below(400), 1 + random.below(400));
    std::vector<Cell> walls(1 + random.below(5));
    for (Cell& wall : walls) map.set_open(wall = any_cell(map, random), false);
    const double radius = trial % 2 == 0 ? random.below(40) / 2.0 : 120 + random.below(200) / 2.0;
    Meter meter(options);
    const BitGrid clear = clear_cells(MapData::of(map).open, radius, meter).value();
    for (Cell cell; cell.row < map.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
        const bool fits = std::ranges::all_of(walls, [&](Cell wall) {
          const Cell apart{wall.row - cell.row, wall.col - cell.col};
          return apart.row * apart.row + apart.col * apart.col > radius * radius;
        });
        ASSERT_EQ(clear.at(cell), fits) << trial;
      }
    }
  }
}

// Quadratic work would run into the test's time limit: 10^12 steps for the first.
TEST(Proportion, AHugeRadiusAndManyUnreachableGoalsTakeLinearWork) {
  Map tall(Map::max_side, 3);
  tall.fill_open({{0, 2}, tall.rows(), 1}, false);
  EXPECT_EQ(Router(tall, {.radius = 900'000}).route({0, 0}, {9, 0}).status, Status::blocked_start);

  Map split(200'000, 3);
  split.fill_open({{1, 0}, 1, 3}, false);
  std::vector<Cell> goals;
  for (int row = split.rows() - 1; row >= 100'000; --row) goals.push_back({row, 2});
  EXPECT_EQ(Router(split).nearest({0, 0}, goals).waypoints.back(), (Cell{0, 2}));
}

}  // namespace
}  // namespace fewest::test
