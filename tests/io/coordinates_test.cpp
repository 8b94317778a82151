#include <gtest/gtest.h>

#include <fewest/io.hpp>

#include "io/refusals.hpp"

#include <tuple>

namespace fewest::test {
namespace {

using io::Axes;
using io::Coordinates;
using Cells = std::vector<grid::Cell>;

grid::Reading map_named_m(const std::string& content, const grid::ReadOptions& options = {}) {
  return io::read_map(io::Input::text(content, "m"), options);
}

TEST(Coordinates, CellsGoBothWaysInEitherOrder) {
  const grid::Reading reading = map_named_m("S...#\n.#..g\n");
  const Coordinates rows_first(reading);
  const Coordinates columns_first(reading, Axes::xy);
  EXPECT_EQ(rows_first.cell_at(1, 3), (grid::Cell{1, 3}));
  EXPECT_EQ(columns_first.cells_named("(3, 1)"), (Cells{{1, 3}}));
  EXPECT_EQ(columns_first.text_of({1, 3}), "(3, 1)");
  EXPECT_EQ(rows_first.cells_named("G"), (Cells{{1, 4}}));
  EXPECT_EQ(refusal_data([&] { return rows_first.cell_at(3, 1); }), "outside_map xy");
  EXPECT_EQ(refusal_data([&] { return rows_first.cell_at(9, 9); }), "outside_map");
  EXPECT_EQ(refusal_data([&] { return rows_first.cell_at(0.5, 1); }), "invalid_argument");
  EXPECT_EQ(refusal_data([&] { return rows_first.cells_named("Q"); }), "invalid_argument");
  EXPECT_EQ(refusal_data([&] { return Coordinates(reading, Axes::world).rows(); }), "unsupported m -world");
}

TEST(Coordinates, ADrawingOfRoomsIsCountedInRooms) {
  const grid::Reading reading = map_named_m("+-+-+-+\n|     |\n+-+-+ +\n|     |\n+-+-+-+\n");
  const Coordinates rooms(reading);
  EXPECT_EQ(std::pair(rooms.rows(), rooms.cols()), std::pair(2, 3));
  EXPECT_EQ(rooms.cell_at(1, 2), (grid::Cell{3, 5}));
  EXPECT_EQ(rooms.place_of({3, 5}), (std::array{1.0, 2.0}));
  EXPECT_TRUE(rooms.is_counted({3, 5}) && !rooms.is_counted({2, 5}));
  EXPECT_EQ(rooms.steps_from_map(6), 3);
  EXPECT_EQ(rooms.distance_from_map(6), 3);
  EXPECT_EQ(rooms.distance_to_map(3), 6);
  std::vector<Diagnostic> warnings;
  EXPECT_EQ(refusal_data([&] { return rooms.rules_to_map({.radius = 1}, warnings); }), "unsupported m format=chars");
}

TEST(Coordinates, MetresScaleDistancesAndTheRadius) {
  const grid::Reading reading{.map = grid::Map(2, 4),
                              .world = grid::World{.resolution = 0.5, .origin = {10, 20}, .rows = 2}};
  const Coordinates metres(reading, Axes::world);
  EXPECT_EQ(metres.cells_named("11.1,20.1"), (Cells{{1, 2}}));
  EXPECT_EQ(metres.text_of({1, 2}), "(11.2500, 20.2500)");
  EXPECT_EQ(metres.distance_from_map(3), 1.5);
  EXPECT_EQ(refusal_data([&] { return metres.cell_at(0, 0); }), "outside_map");
  std::vector<Diagnostic> warnings;
  EXPECT_EQ(metres.rules_to_map({.radius = 0.75}, warnings).radius, 1.5);
  EXPECT_TRUE(warnings.empty());

  const Coordinates cells(reading);
  EXPECT_EQ(cells.rules_to_map({.radius = 0.75}, warnings).radius, 0.75);
  EXPECT_EQ(data_of(warnings.at(0)), "ambiguous world");
  EXPECT_EQ(refusal_data([&] { return cells.cells_named("11.1,20.1"); }), "invalid_argument world");
}

TEST(QueryEnds, AreTheUsersThenTheFilesThenTheCorners) {
  const grid::Reading gapped = map_named_m("#.###\n#...#\n###.#\n");
  const Coordinates in_gapped(gapped);
  EXPECT_EQ(io::starts_of(in_gapped, {.from = {"1,1", "1,2"}}), (Cells{{1, 1}, {1, 2}}));
  EXPECT_EQ(io::goals_of(in_gapped), (Cells{{2, 3}}));
  EXPECT_EQ(io::goals_of(in_gapped, {.defaults = io::DefaultEnds::textbook}), (Cells{{2, 4}}));
  EXPECT_EQ(refusal_data([&] { io::goals_of(in_gapped, {.to = {"4,1"}}); }), "outside_map m xy to");

  const grid::Reading endless = map_named_m("....\n....\n...#\n");
  const Coordinates in_endless(endless);
  EXPECT_EQ(io::starts_of(in_endless, {.to = {"1,1"}}), (Cells{{0, 0}}));
  EXPECT_EQ(refusal_data([&] { io::starts_of(in_endless); }), "missing_ends m from=ROW,COL to=ROW,COL");
  EXPECT_EQ(refusal_data([&] { io::goals_of(in_endless); }), "missing_ends m to=ROW,COL");
  EXPECT_EQ(refusal_data([&] { io::starts_of(in_endless, {.defaults = io::DefaultEnds::field}); }),
            "missing_ends m from=ROW,COL");
}

std::string advice_data(const grid::Reading& reading, Status status) {
  const std::vector<Diagnostic> advice = io::advice_for(reading, status, {0, 0}, {0, 3});
  return advice.empty() ? "none" : data_of(advice.front());
}

TEST(QueryEnds, AdviceNamesTheOptionThatMayBeMissing) {
  const std::string ones = "1 1 1 1\n1 0 0 1\n1 1 1 1\n";
  grid::Reading guessed = map_named_m(ones);
  guessed.description.clear();
  EXPECT_EQ(advice_data(guessed, Status::blocked_start), "no_answer wall=0");
  EXPECT_EQ(refusal_data([&] { io::goals_of(Coordinates(guessed)); }), "missing_ends m to=ROW,COL wall=0");
  EXPECT_EQ(advice_data(guessed, Status::time_limit), "none");
  EXPECT_EQ(advice_data(map_named_m(ones, {.wall = "1"}), Status::blocked_start), "none");
  EXPECT_EQ(advice_data(map_named_m("..#.\n....\n"), Status::blocked_goal), "no_answer radius snap");
}

TEST(QueryEnds, ACellThatFitsTheOtherWayRoundSaysSoUnderEitherAxes) {
  const grid::Reading wide = map_named_m("..#.\n....\n");
  EXPECT_EQ(refusal_data([&] { std::ignore = Coordinates(wide).cell_at(3, 0); }), "outside_map xy");
  EXPECT_EQ(refusal_data([&] { std::ignore = Coordinates(wide, Axes::xy).cell_at(0, 3); }), "outside_map -xy");
}

TEST(QueryEnds, ADiagonalCostWithoutDiagonalsGetsAWarning) {
  const grid::Reading reading = map_named_m("..#.\n....\n");
  std::vector<Diagnostic> warnings;
  std::ignore = Coordinates(reading).rules_to_map({grid::Diagonals::cut, 1.5}, warnings);
  EXPECT_TRUE(warnings.empty());
  std::ignore = Coordinates(reading).rules_to_map({.diagonal_cost = 1.5}, warnings);
  EXPECT_EQ(data_of(warnings.at(0)), "unsupported diagonals=strict -diagonal_cost");
}

TEST(QueryEnds, OnlyTheEndThatIsStillMissingIsAskedFor) {
  const grid::Reading reading = map_named_m("0 0 1 0\n1 0 1 9\n0 0 0 0\n0 1 1 0\n");
  const Coordinates cells(reading);
  EXPECT_EQ(refusal_data([&] { io::starts_of(cells); }), "missing_ends m from=ROW,COL to=9");
  EXPECT_EQ(refusal_data([&] { io::starts_of(cells, {.to = {"9"}}); }), "missing_ends m from=ROW,COL");
  EXPECT_EQ(refusal_data([&] { io::goals_of(cells, {.from = {"0,0"}}); }), "missing_ends m to=9");
}

TEST(QueryEnds, AdviceBlamesTheRadiusOnlyIfAPointWouldGetThrough) {
  const auto advice_on = [](const std::string& middle) {
    const grid::Reading reading = map_named_m("...#...\n" + middle + "\n...#...\n");
    return io::advice_for(reading, Status::unreachable, {1, 0}, {1, 6}, {.radius = 1});
  };
  EXPECT_EQ(data_of(advice_on(".......").at(0)), "no_answer radius");
  EXPECT_TRUE(advice_on("...#...").empty());
}

}  // namespace
}  // namespace fewest::test
