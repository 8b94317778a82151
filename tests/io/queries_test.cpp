#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include <fewest/io.hpp>

#include "helpers/folder.hpp"
#include "io/refusals.hpp"

namespace fewest::test {
namespace {

using io::Axes;
using io::Coordinates;

class Queries : public testing::Test {
 protected:
  std::vector<io::QueryEntry> entries_in(const std::string& text, const io::QueryOptions& options = {}) const {
    return io::QueryReader(io::Input::text(text, "q"), Coordinates(reading), options).next();
  }

  // For each entry, its cells as "0012", or its line as "!3"; and then the data of any warning.
  std::string outcomes(const std::string& text, Axes axes = Axes::row_col) const {
    std::string all;
    for (const io::QueryEntry& entry : io::QueryReader(io::Input::text(text, "q"), Coordinates(reading, axes)).next()) {
      all += all.empty() ? "" : " ";
      all += entry.error ? fmt::format("!{}", entry.error->line)
                         : fmt::format("{}{}{}{}", entry.start.row, entry.start.col, entry.goal.row, entry.goal.col);
      for (const Diagnostic& warning : entry.diagnostics) all += " (" + data_of(warning) + ")";
    }
    return all;
  }

  grid::Reading reading = grid::parse("type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
};

TEST_F(Queries, ABadLineSpoilsNoOther) {
  const auto entries = entries_in("from,to\n# two\n0,0 -> 1,2\n0,0 9,9\nnonsense\n(1, 1) (0, 1)");
  ASSERT_EQ(entries.size(), 4U);
  EXPECT_EQ(entries[0].goal, (grid::Cell{1, 2}));
  EXPECT_EQ(data_of(entries[1].error.value()), "outside_map q:4");
  EXPECT_EQ(data_of(entries[2].error.value()), "malformed q:5");
  EXPECT_TRUE(!entries[3].error && !entries[3].expected);
  EXPECT_EQ(refusal_data([&] { entries_in("version 1\n"); }), "malformed q");
}

TEST_F(Queries, AScenariosCostsApplyOnlyUnderItsRules) {
  const std::string scenario = "version 1\n0 my map 3 2 0 0 2 1 2.41\n0 m 4 2 0 0 1 0 1.01\n0 m 4 2 0 0 1 0 1\n";
  const auto entries = entries_in(scenario, {.rules = reading.rules});
  grid::Router router(reading.map, reading.rules);
  EXPECT_TRUE(entries.at(0).matches(router.route(entries[0].start, entries[0].goal)));
  EXPECT_FALSE(entries.at(1).matches(router.route(entries[1].start, entries[1].goal)));
  EXPECT_EQ(data_of(entries[1].diagnostics.at(0)), "mismatch q:3");
  EXPECT_TRUE(entries[0].diagnostics.empty() && entries.at(2).diagnostics.empty());
  EXPECT_FALSE(entries_in(scenario).at(0).expected);
  EXPECT_FALSE(entries_in(scenario, {.rules = reading.rules, .nearest = true}).at(0).expected);
}

TEST_F(Queries, AFileComesInPartsWithAnEstimateOfTheWhole) {
  constexpr std::size_t count = 20'000;
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += "0,0 1,2\n";
  const Folder folder;
  io::QueryReader reader(io::Input::file(folder.write("q", text)), Coordinates(reading));
  std::size_t seen = reader.next().size();
  EXPECT_LT(seen, count);
  EXPECT_NEAR(static_cast<double>(reader.estimated_count().value()), count, 1);
  while (const std::size_t more = reader.next().size()) seen += more;
  EXPECT_EQ(seen, count);
}

TEST_F(Queries, AMissingValueKeepsItsPlace) {
  for (const std::string bad : {"#N/A", "#N/A,#N/A,1,2", "#DIV/0!,0,1,2", "#NAME?;0;1;2", "####,0,1,2", "#NV\t0\t1\t2",
                                "NA,NA,NA,NA", "nan nan 1 2", "-,-,-,-", ",,1,2", ",,,", "\t\t\t"}) {
    EXPECT_EQ(outcomes("0,0,1,2\n" + bad + "\n1,1,0,2\n"), "0012 !2 1102") << bad;
    EXPECT_EQ(outcomes(bad + "\n1,1,0,2\n"), "!1 1102") << bad;
  }
}

TEST_F(Queries, CommentsAndTheEmptyRowsRoundATableAreNoQueries) {
  EXPECT_EQ(outcomes("#TRIP\n# 0,0 1,1\n#0,0 1,1\n####\n0,0 1,2\n# N/A means none\n#PART 2\n\n1,1 0,2\n"), "0012 1102");
  EXPECT_EQ(outcomes(",,,\nr1,c1,r2,c2\n0,0,1,2\n,,,\n,,,\n"), "0012");
  EXPECT_EQ(outcomes("[\n[[0, 0], [1, 2]],\n]\n"), "0012");
  EXPECT_EQ(outcomes("```csv\n0,0,1,2\n```\n"), "0012");
  EXPECT_EQ(outcomes("My trips,,,\n,,,\n0,0,1,2\n,,,\n1,1,0,2\n"), "0012 (ambiguous q:1) !4 1102");
  EXPECT_EQ(outcomes("p,q,u,v\n,,,\n0,0,1,2\n"), "!2 0012 (ambiguous q:1)");
  EXPECT_EQ(outcomes("My trips\n0,0 1,2\n"), "0012 (ambiguous q:1)");
}

TEST_F(Queries, ALineMayEndInAComment) {
  EXPECT_EQ(outcomes("0,0 1,2  # to the well\n1,1 0,2\t#2\n0,0 1 # 2\n0 0 1 2 #N/A\n"), "0012 1102 !3 !4");
}

TEST_F(Queries, AWholeNumberMayHaveDecimals) {
  EXPECT_EQ(outcomes("0.0,1.0,1.0,2.0\n0.000e+00 1.000e+00 1.000e+00 2.000e+00\n0.5,1,1,2\n"), "0112 0112 !3");
}

TEST_F(Queries, AHeadingSaysWhichColumnsHoldThePlaces) {
  for (const std::string table :
       {"r1,c1,r2,c2\n0,1,1,2", "to_row,to_col,from_row,from_col\n1,2,0,1", "col1 row1 col2 row2\n1 0 2 1",
        ",Start Row,Start Col,note,Goal Row,Goal Col\n7,0,1,\"a, b\",1,2", "r1;r2;c1;c2\n0;1;1;2", "to,from\n1,2 0,1",
        "# srow scol grow gcol\n0 1 1 2"}) {
    EXPECT_EQ(outcomes(table), "0112") << table;
  }
  for (const std::string table : {"x1,y1,x2,y2\n1,0,2,1", "y1,x1,y2,x2\n0,1,1,2", "id,sx,sy,gx,gy\n9,1,0,2,1",
                                  "startX\tstartY\tendX\tendY\n1\t0\t2\t1", "# x0 y0 x1 y1\n1 0 2 1"}) {
    EXPECT_EQ(outcomes(table), "0112 (ambiguous q:1 xy)") << table;
    EXPECT_EQ(outcomes(table, Axes::xy), "0112") << table;
  }
  EXPECT_EQ(outcomes("r1,c1,r2,c2\n0,1,1,2", Axes::xy), "0112");
  EXPECT_EQ(outcomes("id,r1,c1,r2,c2\n0,1,1,2\n5,0,1,1,2"), "!2 0112");
}

TEST_F(Queries, AHeadingThatLeavesTheAxesInDoubtIsRefused) {
  EXPECT_EQ(refusal_data([&] { outcomes("x,y,u,v\n1,0,2,1"); }), "ambiguous q:1 xy");
  reading.world = grid::World{.resolution = 0.5, .rows = 2};
  EXPECT_EQ(refusal_data([&] { outcomes("x1,y1,x2,y2\n1,0,2,1"); }), "ambiguous q:1 world xy");
  EXPECT_EQ(outcomes("x1,y1,x2,y2\n0.7,0.7,1.2,0.2", Axes::world), "0112");
  EXPECT_EQ(outcomes("0.0,1.0,1.0,2.0"), "0112 (ambiguous q:1 world)");
}

TEST_F(Queries, AScenarioOfVersion0HasNoSizes) {
  for (const std::string version : {"", "version 0\n", "version 0.0\n"}) {
    const std::string scenario = version + "0\tmaps/m.map\t1\t0\t2\t1\t1.41\n";
    EXPECT_EQ(outcomes(scenario), "0112") << version;
    EXPECT_EQ(entries_in(scenario, {.rules = reading.rules}).at(0).expected, 1.41);
  }
  EXPECT_EQ(outcomes("version 1\n0 m.map 1 0 2 1 1.41\n"), "!2");
  EXPECT_EQ(outcomes("0 m.map 3 2 1 0 2 1 1.41\n0 m.map 1 0 2 1 1.41\n"), "0112 !2");
}

TEST_F(Queries, OneEntryCarriesEveryWarningBeforeIt) {
  reading.world = grid::World{.resolution = 0.5, .rows = 2};
  EXPECT_EQ(outcomes("Errands for today\n0.0,1.0,1.0,2.0"), "0112 (ambiguous q:1) (ambiguous q:2 world)");
}

TEST_F(Queries, ACommaAfterFourDigitsIsADecimalOne) {
  reading.world = grid::World{.resolution = 0.5, .origin = {5000, 5000}, .rows = 2};
  EXPECT_EQ(outcomes("x1;y1;x2;y2\n5000,625;5000,625;5001,125;5000,125", Axes::world), "0112");
}

}  // namespace
}  // namespace fewest::test
