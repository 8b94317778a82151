// The flags for robots and games: inflation, snapping, fields to goals, and all the shortest routes.
#include <gtest/gtest.h>

#include <cstring>

#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;
using Planning = Program;

constexpr const char* pillar = ".....\n..#..\n.....\n";

TEST_F(Planning, InflationMultipliesWeightsByTheDistanceToAWall) {
  // The step enters a cell that is 1 from the wall: 1 + (5 - 1) * (1 - 1 / 2).
  EXPECT_EQ(ask("maze - --inflate 2,5 --from 1,0 --to 1,1", 0, pillar)["cost"], 3);
  EXPECT_EQ(ask("maze - --inflate 2,5 --from 0,0 --to 2,0", 0, pillar)["cost"], 2);  // The edge does not count.
  EXPECT_EQ(ask("maze - --weights --inflate '2, 5' --from 0,0 --to 0,1", 0, "1,7,0\n1,1,1\n")["cost"], 21);
  for (const char* bad : {"3", "3,0.5", "-1,2", "a,b", "3,4,5", "nan,2"})
    expect_refusal(std::string("maze - --inflate=") + bad, "--inflate", pillar);
  expect_refusal("maze - --from 0,0 --to 0,1 --inflate 1e9,2", "60,000", pillar);
  expect_refusal("maze - --inflate 2,2", "rooms", "+--+--+\n|     |\n+--+--+\n");
}

TEST_F(Planning, InflationIsInMetresInTheWorld) {
  const std::string robot = "maze examples/warehouse.yaml --diagonals strict ";
  const json in_cells = ask(robot + "--inflate 6,5 --from 5,5 --to 54,94");
  const json in_metres = ask(robot + "--world --inflate 0.6,5 --from 0.55,5.45 --to 9.45,0.55");
  EXPECT_NEAR(in_cells["cost"].get<double>(), in_metres["cost"].get<double>(), 1e-9);
  EXPECT_GT(in_cells["cost"], ask(robot + "--from 5,5 --to 54,94")["cost"]);
  EXPECT_TRUE(run("fewest " + robot + "--inflate 0.6,5 --from 5,5 --to 54,94").says("give --world"));
}

TEST_F(Planning, AnIndexIsRefusedUnderAnotherInflation) {
  ask("prepare examples/maze.txt --inflate 3,4 -o a.fewest-index");
  EXPECT_EQ(ask("maze examples/maze.txt --inflate 3,4 --index a.fewest-index --snap")["cost"],
            ask("maze examples/maze.txt --inflate 3,4")["cost"]);
  expect_refusal("maze examples/maze.txt --inflate 3,5 --index a.fewest-index", "inflation");
}

TEST_F(Planning, SnappingReportsTheCellsUsed) {
  folder.write("map.txt", pillar);
  const json moved = ask("maze map.txt --snap --from 1,2 --to 2,4");
  EXPECT_EQ(moved["start"], json({0, 2}));
  EXPECT_EQ(moved["snapped"], true);
  EXPECT_FALSE(ask("maze map.txt --snap --from 0,0 --to 2,4").contains("snapped"));
  EXPECT_EQ(ask("maze map.txt --radius 1 --from 1,1 --to 0,0", 1)["remedies"][1]["option"], "snap");

  const json cut_off = ask("maze map.txt --snap --radius 1 --from 0,0 --to 1,3", 1);
  EXPECT_EQ(cut_off["status"], "unreachable");
  EXPECT_EQ(cut_off["goal"], json({0, 3}));
  EXPECT_EQ(cut_off["snapped"], true);

  EXPECT_EQ(ask("routes map.txt - --snap", 0, "2,4 1,2\n")["goal"], json({0, 2}));
  const Outcome matrix = run("fewest matrix map.txt - --snap --json", "1,2\n0,0\n");
  EXPECT_EQ(matrix.record()["costs"], json::parse("[[0,2],[2,0]]"));
  EXPECT_EQ(matrix.record()["starts"][0], json({0, 2}));
  EXPECT_TRUE(matrix.says("line 1: warning: (1, 2) is on a wall, so (0, 2) stands for it"));
  EXPECT_EQ(ask("field map.txt --snap --to 1,2")["goals"], json::parse("[[0,2]]"));
}

TEST_F(Planning, AnEndThatIsMovedOrLeftOutIsNamed) {
  folder.write("map.txt", pillar);
  EXPECT_TRUE(run("fewest maze map.txt --snap --from 1,2 --to 0,0 --print cost")
                  .says("the start (1, 2) is blocked, so (0, 2) stands for it"));
  EXPECT_TRUE(run("fewest field map.txt --to 1,2 --to 0,0").says("the goal (1, 2) is blocked, so it is left out"));
  EXPECT_TRUE(run("fewest field map.txt --to 1,1 --radius 1").says("give --snap"));
  EXPECT_TRUE(run("fewest maze map.txt --from 0,0 --to 0,1 --radius 9 --snap").says("none to snap to"));
  EXPECT_TRUE(run("fewest maze map.txt --radius 2 --inflate 2,5").says("no farther than the radius"));
}

TEST_F(Planning, SnappingKeepsWaterAndLandApart) {
  folder.write("river.map", "type octile\nheight 1\nwidth 9\nmap\n..@WWW@..\n");
  EXPECT_EQ(ask("maze river.map --snap --from 0,0 --to 0,4", 1)["status"], "blocked_goal");
  EXPECT_EQ(ask("maze river.map --snap --from 0,0 --to 0,2")["goal"], json({0, 1}));
  EXPECT_EQ(ask("maze river.map --snap --radius 1 --from 0,3 --to 0,5")["waypoints"], json::parse("[[0,4]]"));
  EXPECT_EQ(ask("matrix river.map - --snap", 0, "0,0\n0,2\n0,3\n0,5\n")["costs"],
            json::parse("[[0,1,null,null],[1,0,null,null],[null,null,0,2],[null,null,2,0]]"));
  EXPECT_TRUE(run("fewest field river.map --points -", "0,0\n0,4\n").says("(0, 4) is in the water"));
}

TEST_F(Planning, PrintCostIsNotTheNumberOfSteps) {
  const std::string weights = "1,2.5,4\n";
  EXPECT_EQ(run("fewest maze - --weights --print cost", weights).out, "6.5\n");
  EXPECT_EQ(run("fewest maze - --weights --print length", weights).out, "2\n");
  folder.write("map.txt", pillar);
  EXPECT_EQ(run("fewest routes map.txt - --print cost", "0,0 0,4\n0,0 1,2\n").out, "4\n-1\n");
  EXPECT_EQ(run("fewest puzzle '1 2/0 3' --print cost").out, "1\n");
  EXPECT_EQ(run("fewest maze examples/warehouse.yaml --world --from 0.55,5.45 --to 1.05,5.45 --print cost").out,
            "0.5\n");
}

TEST_F(Planning, AllCountsAndShadesTheCellsOnShortestRoutes) {
  folder.write("map.txt", pillar);
  EXPECT_EQ(ask("maze map.txt --all --from 0,0 --to 2,4 -o all.png")["on_shortest"], 14);
  EXPECT_EQ(ask("maze map.txt --all --from 0,0 --to 0,4")["on_shortest"], 5);
  EXPECT_EQ(ask("maze map.txt --all --nearest --from 1,0 --to 1,2")["on_shortest"], 2);
  EXPECT_FALSE(ask("maze map.txt --from 0,0 --to 2,4 -o one.png").contains("on_shortest"));
  EXPECT_NE(content_of(folder.path / "all.png"), content_of(folder.path / "one.png"));
  EXPECT_EQ(ask("maze - --all", 0, "+--+--+\n|     |\n+  +  +\n|     |\n+--+--+\n")["on_shortest"], 4);
  const json stopped = ask("maze map.txt --all --from 0,0 --to 2,4 --max-nodes 8", 3);
  EXPECT_EQ(stopped["status"], "node_limit");
  EXPECT_EQ(stopped["cost"], 6);  // The route is kept.
  EXPECT_FALSE(stopped.contains("on_shortest"));
}

TEST_F(Planning, AFieldGoesToGoalsAndKnowsTheNearest) {
  folder.write("map.csv", "1,2,4,8,0,1\n");
  folder.write("points.txt", "0,3\n");
  const auto written = [&](const std::string& flags) {
    ask("field map.csv --weights -o out.csv " + flags);
    return content_of(folder.path / "out.csv");
  };
  EXPECT_EQ(written("--points points.txt"), "7,6,4,0,,\n");
  EXPECT_EQ(written("--points points.txt --as-goals"), "14,12,8,0,,\n");
  EXPECT_EQ(written("--to 0,3"), "14,12,8,0,,\n");
  EXPECT_EQ(written("--to 0,0 --points points.txt --as-goals --write sources"), "0,0,0,1,,\n");
  EXPECT_EQ(written("--to 0,4 --to 0,3 --to 0,3 --write sources"), "1,1,1,1,,\n");  // A blocked end keeps its number.
  EXPECT_EQ(written("--to 0,1 --write directions"), "0,8,2,2,,\n");

  for (const char* values : {"sources", "directions"})
    ask(std::string("field map.csv --weights --to 0,1 -o a.npy -o a.png -o a.svg -o a.tif --write ") + values);
  const std::string array = content_of(folder.path / "a.npy");
  EXPECT_NE(array.find("'<i4'"), std::string::npos);
  std::array<std::int32_t, 6> codes{};
  ASSERT_EQ(array.size(), 128 + sizeof codes);
  std::memcpy(codes.data(), array.data() + 128, sizeof codes);
  EXPECT_EQ(codes, (std::array<std::int32_t, 6>{0, 8, 2, 2, -1, -1}));
  EXPECT_TRUE(run("fewest field map.csv --weights --to 0,1 --write directions").says(" > G < < # .\n"));
}

TEST_F(Planning, AFieldsEndsAreAllStartsOrAllGoals) {
  folder.write("map.txt", pillar);
  folder.write("points.csv", "0,0\n");
  expect_refusal("field map.txt --from 0,0 --to 0,1", "not both");
  expect_refusal("field map.txt --to 0,1 --points points.csv", "--as-goals");
  expect_refusal("field map.txt --from 0,1 --points points.csv --as-goals", "not both");
  expect_refusal("field map.txt --as-goals", "--points");
  expect_refusal("field - --points -", "standard input");
  expect_refusal("field map.txt --points points.csv -o points.csv", "overwrite");
  expect_refusal("field map.txt --points -", "line 2", "0,0\n9,9\n");
}

}  // namespace
}  // namespace fewest::test
