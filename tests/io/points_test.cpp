#include <fmt/core.h>
#include <gtest/gtest.h>

#include <atomic>
#include <string>

#include <fewest/io.hpp>

#include "io/refusals.hpp"

namespace fewest::test {
namespace {

using io::Axes;

class Points : public testing::Test {
 protected:
  Points() { reading.map.set_open({3, 3}, false); }

  io::Points points_in(const std::string& text, Axes axes = Axes::row_col, const Options& budgets = {}) const {
    return io::read_points(io::Input::text(text, "p"), io::Coordinates(reading, axes), rules, budgets);
  }

  // The cells as "01 12", and then the data of each warning; or else the data of the refusal.
  std::string outcome(const std::string& text, Axes axes = Axes::row_col) const {
    try {
      const io::Points points = points_in(text, axes);
      std::string all;
      for (const grid::Cell cell : points.cells)
        all += fmt::format("{}{}{}", all.empty() ? "" : " ", cell.row, cell.col);
      for (const Diagnostic& warning : points.diagnostics) all += " (" + data_of(warning) + ")";
      return all;
    } catch (const Error& error) {
      return data_of(error.diagnostic());
    }
  }

  grid::Reading reading{.map = grid::Map(4, 6)};
  grid::Rules rules;
};

TEST_F(Points, TheyAreWrittenAsQueriesAre) {
  for (const std::string text :
       {"0,1\n1,2", "0 1\n1\t2\n", "0;1\r\n1;2\r\n", "\xEF\xBB\xBF(0, 1)\n(1, 2)\n", "[\n[0, 1],\n[1, 2]\n]\n",
        "\"0\",\"1\"\n\"1\",\"2\"\n", "0.0,1.0\n1.000e+00 2.000e+00\n", "# depots\n\n0,1  # the first\n\n1,2\n",
        "```\n0,1\n1,2\n```\n", "0,1\n1,2\n,\n,\n"}) {
    EXPECT_EQ(outcome(text), "01 12") << text;
  }
  using namespace std::string_literals;
  EXPECT_EQ(outcome("\xFF\xFE"s + "0\0,\0"s + "1\0\n\0"s), "01");
  EXPECT_EQ(outcome("0,1\n1,2\n", Axes::xy), "10 21");
}

TEST_F(Points, TheirOrderAndRepeatsAreKept) { EXPECT_EQ(outcome("2,5\n0,0\n2,5\n"), "25 00 25"); }

TEST_F(Points, AHeadingSaysWhichColumnsHoldThePlace) {
  for (const std::string table : {"row,col\n1,2", "col row\n2 1", "name,row,col\n\"well, old\",1,2", ",r,c\n0,1,2",
                                  "Row;Note;Column\n1;;2", "# row col\n1 2", "Depots\n\nrow,col\n1,2"}) {
    EXPECT_EQ(outcome(table), "12") << table;
    EXPECT_EQ(outcome(table, Axes::xy), "12") << table;
  }
  for (const std::string table : {"x,y\n2,1", "y,x\n1,2", "id\tX\tY\n0\t2\t1", "# x y\n2 1", "Depots (x, y)\n2 1"}) {
    EXPECT_EQ(outcome(table), "12 (ambiguous p:1 xy)") << table;
    EXPECT_EQ(outcome(table, Axes::xy), "12") << table;
  }
}

TEST_F(Points, AHeadingOfMoreThanOnePlaceIsRefused) {
  EXPECT_EQ(outcome("r1,c1,r2,c2\n0,0,1,2"), "ambiguous p:1");
  EXPECT_EQ(outcome("x,y,row,col\n0,0,1,2"), "ambiguous p:1");
}

TEST_F(Points, ATitleIsPassedOverWithAWarning) {
  EXPECT_EQ(outcome("Depots\n0,1\n"), "01 (ambiguous p:1)");
  EXPECT_EQ(outcome("Depots in 2024\n0,1\n"), "01 (ambiguous p:1)");
}

TEST_F(Points, SoIsACommentThatMayBeANamedPoint) {
  EXPECT_EQ(outcome("id,row,col\n#1,0,1\n#2,0,2\n\"#3\",1,2\n"), "12 (ambiguous p:2)");
  EXPECT_EQ(outcome("row,col\n#0,1\n# north, then south\n1,2\n"), "12");
}

TEST_F(Points, ABadLineRefusesTheFile) {
  for (const std::string bad : {"1", "1,", "O,5", "1,2,3", "0,0 1,2", "well,1,2", "0.5,1", "#N/A,2", "NA,NA", ","}) {
    EXPECT_TRUE(outcome("0,1\n" + bad + "\n1,2\n").ends_with(" p:2")) << bad;
    EXPECT_TRUE(outcome(bad + "\n1,2\n").ends_with(" p:1")) << bad;
  }
  EXPECT_EQ(outcome("0,1\nDepots\n"), "malformed p:2");
  EXPECT_EQ(outcome("0,1\n9,9\n"), "outside_map p:2");
  EXPECT_EQ(outcome("id,row,col\n0,1,2\n1,2\n"), "malformed p:3");
  EXPECT_EQ(outcome("0 m.map 6 4 1 0 2 1 1.41\n"), "malformed p:1");
  for (const std::string empty : {"", "# none\n", "row,col\n"}) EXPECT_EQ(outcome(empty), "malformed p") << empty;
}

TEST_F(Points, TheyMayBeInTheWorld) {
  reading.world = grid::World{.resolution = 0.5, .rows = 4};
  EXPECT_EQ(outcome("0.7,1.7\n1.2 1.2\n", Axes::world), "01 12");
  EXPECT_EQ(outcome("y;x\n1,7;0,7\n", Axes::world), "01");
  EXPECT_EQ(outcome("row,col\n0,1\n", Axes::world), "01");
  EXPECT_EQ(outcome("x;y\n1,1;\n", Axes::world), "malformed p:2");
  EXPECT_EQ(outcome("x,y\n1,1\n"), "ambiguous p:1 world xy");
}

TEST_F(Points, ABlockedOneIsKeptWithAWarning) {
  const std::string text = "0,0\n\n3,3\n2,3\n";
  EXPECT_EQ(outcome(text), "00 33 23 (no_answer p:3)");
  rules.radius = 1;
  EXPECT_EQ(outcome(text), "00 33 23 (no_answer p:3) (no_answer p:4)");
}

TEST_F(Points, OneInWaterIsNotBlocked) {
  reading = io::read_map(io::Input::text("type octile\nheight 2\nwidth 4\nmap\nWW.@\nWW..\n", "lake.map"));
  EXPECT_EQ(outcome("0,0\n1,1\n0,3\n"), "00 11 03 (no_answer p:3)");
}

TEST_F(Points, OnlyTheFirstBlockedOnesAreNamed) {
  std::string text;
  for (int i = 0; i < 25; ++i) text += "3,3\n";
  const io::Points points = points_in(text);
  EXPECT_EQ(points.cells.size(), 25U);
  ASSERT_EQ(points.diagnostics.size(), 11U);
  EXPECT_TRUE(points.diagnostics.back().cause.starts_with("25 of the 25 points"));
}

TEST_F(Points, ACancelLeavesNone) {
  const std::atomic<bool> cancel = true;
  const io::Points points = points_in("0,1\n", Axes::row_col, {.cancel = &cancel});
  EXPECT_EQ(points.status, Status::cancelled);
  EXPECT_TRUE(points.cells.empty());
}

}  // namespace
}  // namespace fewest::test
