// Lines of sight, and the cells on shortest routes.
#include <gtest/gtest.h>

#include "helpers/units.hpp"

namespace fewest::test {
namespace {

using namespace grid;

// Tests the segment against each wall's square. In doubled coordinates every corner is a whole number.
bool is_plainly_in_sight(const PlainUnit& unit, Cell from, Cell to) {
  const auto side_of = [&](int row, int col) {
    return (to.row - from.row) * (col - 2 * from.col) - (to.col - from.col) * (row - 2 * from.row);
  };
  std::vector<Cell> touched_corners;
  for (int row = std::min(from.row, to.row); row <= std::max(from.row, to.row); ++row) {
    for (int col = std::min(from.col, to.col); col <= std::max(from.col, to.col); ++col) {
      if (unit.can_stand_on({row, col})) continue;
      bool has_left = false;
      bool has_right = false;
      for (const Cell corner : {Cell{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
        const Cell at{2 * row + corner.row, 2 * col + corner.col};
        const int side = side_of(at.row, at.col);
        (side < 0 ? has_left : has_right) |= side != 0;
        if (side != 0) continue;
        if (std::ranges::count(touched_corners, at) > 0) return false;
        touched_corners.push_back(at);
      }
      if (has_left && has_right) return false;
    }
  }
  return unit.can_stand_on(from);
}

TEST(Sight, IsThatOfTheSegmentAgainstEachSquare) {
  int seen = 0;
  for (int seed = 0; seed < 100; ++seed) {
    support::Random random(seed);
    Map map = generate({16, 16, MapKind::random, random.below(1ULL << 40), random.below(25) / 100.0});
    paint_kinds(map, random, 3);
    const Rules rules = any_unit(random);
    const PlainUnit plain(map, rules);
    Router router(map, rules);
    for (int pair = 0; pair < 200; ++pair) {
      const Cell from = any_cell(map, random);
      const Cell to = any_cell(map, random);
      ASSERT_EQ(router.in_sight(from, to), is_plainly_in_sight(plain, from, to)) << seed << ' ' << pair;
      seen += router.in_sight(from, to) ? 1 : 0;
    }
  }
  EXPECT_GT(seen, 2000);
}

TEST(Sight, TouchesOneCornerButDoesNotPassBetweenTwo) {
  Map map(2, 2);
  Router router(map, {Diagonals::squeeze});
  map.set_open({0, 1}, false);
  EXPECT_TRUE(router.in_sight({0, 0}, {1, 1}));
  map.set_open({1, 0}, false);
  EXPECT_FALSE(router.in_sight({0, 0}, {1, 1}));
  EXPECT_THROW(router.in_sight({0, 0}, {2, 2}), Error);
}

TEST(ShortestCells, AreThoseWhoseTwoDistancesAddUpToTheCost) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    support::Random random(seed);
    const Map map = ChangingMap(random, 50).map;
    const Rules rules = any_unit(random);
    const PlainUnit plain(map, rules);
    const std::vector<Cell> starts = some_cells(map, random);
    const std::vector<Cell> goals = some_cells(map, random);
    const Map seen = as_seen_by(map, rules);
    const Reference out = plain.from(starts);
    const Reference back(seen, rules, plain.placed(goals), true);
    double least = infinity;
    for (const Cell goal : plain.placed(goals)) least = std::min(least, out.at(goal));

    std::vector<Cell> wanted;
    for (Cell cell; cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col)
        if (least < infinity && out.at(cell) + back.at(cell) <= least * (1 + 1e-12)) wanted.push_back(cell);
    Router router(map, rules);
    const ShortestCells found = router.on_shortest(starts, goals);
    ASSERT_EQ(found.status, router.route(starts, goals).status);
    ASSERT_EQ(found.cells, wanted);
    ASSERT_TRUE(!found || Reference::same(found.cost, least));
  }
}

TEST(ShortestCells, AllItsPartsShareOneBudget) {
  const Map map(200, 200);
  Router router(map);
  const std::uint64_t nodes = router.on_shortest({0, 0}, {199, 199}).stats.expanded;
  const ShortestCells stopped = router.on_shortest({0, 0}, {199, 199}, {.max_nodes = nodes - 1});
  EXPECT_EQ(stopped.status, Status::node_limit);
  EXPECT_TRUE(stopped.cells.empty());
  EXPECT_EQ(router.on_shortest({0, 0}, {199, 199}, {.max_nodes = nodes}).cells.size(), 200U * 200);
}

}  // namespace
}  // namespace fewest::test
