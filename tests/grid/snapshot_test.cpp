#include <gtest/gtest.h>

#include <fewest/grid/snapshot.hpp>

#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;
using grid::detail::field_from_snapshot;
using grid::detail::map_from_snapshot;
using grid::detail::snapshot_of;

TEST(Snapshot, KeepsEveryCellOfAMap) {
  support::Random random(31);
  for (int trial = 0; trial < 30; ++trial) {
    Map map = any_map(random, 130);
    if (trial % 2 == 0) add_weights(map, random);
    if (trial % 3 == 0) map.fill_kind(any_block(map, random), 200);
    map.fill_open(any_block(map, random), false);
    const Map copy = map_from_snapshot(snapshot_of(map));
    ASSERT_TRUE(copy.rows() == map.rows() && copy.cols() == map.cols() && copy.has_weights() == map.has_weights());
    for (Cell cell; cell.row < map.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
        ASSERT_TRUE(copy.is_open(cell) == map.is_open(cell) && copy.weight(cell) == map.weight(cell) &&
                    copy.kind(cell) == map.kind(cell));
      }
    }
  }
}

TEST(Snapshot, KeepsAFieldThatCanStillBeRepaired) {
  support::Random random(32);
  for (int trial = 0; trial < 30; ++trial) {
    Map map = any_map(random, 40);
    if (trial % 2 == 0) add_weights(map, random);
    const Rules rules = any_rules(random);
    const std::vector starts{any_cell(map, random), open_cell(map, random)};
    Router router(map, rules);
    Field field;
    router.field(starts, field, {}, 25.001);
    Field copy = field_from_snapshot(snapshot_of(field));
    ASSERT_TRUE(copy.status == field.status && copy.algorithm == field.algorithm && copy.rows() == field.rows());
    for (Cell cell; cell.row < map.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
        ASSERT_TRUE(copy.at(cell) == field.at(cell) && copy.next(cell) == field.next(cell) &&
                    copy.source(cell) == field.source(cell));
      }
    }
    edit(map, random, trial % 2 == 0);
    router.repair(copy);
    ASSERT_TRUE(Reference(map, rules, starts).agrees(copy, 25.001)) << trial;
  }
}

TEST(Snapshot, RefusesOtherBytes) {
  const std::string whole = snapshot_of(Map(2, 3));
  EXPECT_THROW(field_from_snapshot(whole), Error);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    EXPECT_THROW(map_from_snapshot(changed), Error) << at;
    EXPECT_THROW(map_from_snapshot(whole.substr(0, at)), Error) << at;
  }
}

}  // namespace
}  // namespace fewest::test
