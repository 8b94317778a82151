// --any-angle on maze, routes, matrix and prepare.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;

class AtAnyAngle : public Program {
 protected:
  AtAnyAngle() { folder.write("map.txt", ".....\n..#..\n.....\n"); }

  const std::string maze = "maze map.txt --any-angle ";
  const double round_the_wall = 1 + 2 * std::hypot(0.5, 1.5);  // From (1, 0) to (1, 4).
};

TEST_F(AtAnyAngle, TheRecordHasACostAndWaypointsButNoSteps) {
  const json record = ask(maze + "--from 0.75,0 --to 1,4");
  EXPECT_EQ(record["waypoints"], json::parse("[[0.75,0],[0.5,1.5],[0.5,2.5],[1,4]]"));
  EXPECT_DOUBLE_EQ(record["cost"].get<double>(), std::hypot(0.25, 1.5) + 1 + std::hypot(0.5, 1.5));
  EXPECT_EQ(record["start"], json({0.75, 0}));
  EXPECT_TRUE(record["optimal"] == true && !record.contains("length") && !record.contains("path"));
  EXPECT_EQ(ask(maze + "--xy --from 0.1,2 --to=-0.5,-0.5")["waypoints"], json::parse("[[2,0.1015625],[-0.5,-0.5]]"));
  EXPECT_EQ(run("fewest " + maze + "--from 0,0 --to 2.5,2 --print path").out, "(0, 0)\n(2.5, 2)\n");
  EXPECT_EQ(run("fewest " + maze + "--from 0,0 --to 0,2.5 --print cost").out, "2.5\n");
  EXPECT_TRUE(run("fewest " + maze + "--from 0.75,0 --to 1,4").says("with 2 turns from (0.75, 0) to (1, 4)"));
}

TEST_F(AtAnyAngle, EndsMayBeBlockedSnappedOrUnreachable) {
  EXPECT_EQ(ask(maze + "--from 1.25,2 --to 0,0", 1)["status"], "blocked_start");
  const json snapped = ask(maze + "--from 1.25,2 --to 0,0 --snap");
  EXPECT_TRUE(snapped["start"] == json({2, 2}) && snapped["snapped"] == true);
  EXPECT_EQ(ask(maze + "--from 0,0 --to 0,4 --radius 1", 1)["status"], "unreachable");
  const json nearest = ask(maze + "--from 0,0 --to 1.5,4 --radius 1 --nearest");
  EXPECT_TRUE(nearest["goal"] == json({2, 1}) && nearest["nearest"] == true);
  EXPECT_EQ(ask(maze + "--from 1,0 --from 2,3.5 --to 1,2 --to 2,4")["cost"], 0.5);
  expect_refusal(maze + "--from 2.6,0 --to 0,0", "outside the map");
  expect_refusal(maze + "--from 1,x --to 0,0", "two numbers");
  expect_refusal(maze + "--from nan,0 --to 0,0", "the start");
  expect_refusal("maze map.txt --from 0.5,0 --to 0,0", "whole numbers");
}

TEST_F(AtAnyAngle, WhatNeedsStepsOrWeightsIsRefusedWithTheReason) {
  expect_refusal("maze - --weights --any-angle --from 0,0 --to 1,1", "wherever the weight changes", "1,2\n3,4\n");
  expect_refusal("maze - --any-angle", "drawing of rooms", "+--+--+\n|     |\n+--+--+\n");
  for (const char* flag : {"--inflate 2,2", "--all", "--watch", "--algorithm bfs", "--visited hashed", "--print length",
                           "--print moves", "--print textbook", "-o a.gif", "-o a.html"})
    expect_refusal(maze + "--from 0,0 --to 2,4 " + flag, "leave out --any-angle");
  EXPECT_TRUE(run("fewest " + maze + "--from 0,0 --to 2,4 --diagonals cut").says("changes no any-angle route"));
}

TEST_F(AtAnyAngle, FilesOfQueriesAndPointsKeepTheirFractions) {
  for (const char* queries :
       {"0.5,0 0.5,3.25\n", "x1,y1,x2,y2\r\n0,0.5,3.25,0.5\r\n", "row1;col1;row2;col2\n0,5;0;0,5;3,25\n"})
    EXPECT_EQ(ask("routes map.txt - --any-angle", 0, queries)["cost"], 3.25) << queries;
  const std::string routes = "routes map.txt - --any-angle";
  EXPECT_EQ(ask(routes, 0, "r1;c1;r2;c2\n0;0,125;0;1\n")["cost"], 0.875);
  expect_refusal(routes, "decimals or thousands", "r1;c1;r2;c2\n0;1,125;0;1\n");
  for (const char* line : {"0,5;0;0,5;3,25\n", "1,1;2;3\n"}) expect_refusal(routes, "need a heading", line);
  const auto records = run("fewest routes map.txt - --any-angle --json", "1,0 1,4\n9.5,0 0,0\n0,0 1,2\n").records();
  EXPECT_DOUBLE_EQ(records.at(0)["cost"].get<double>(), round_the_wall);
  EXPECT_TRUE(records.at(1)["line"] == 2 && records.at(2)["status"] == "blocked_goal");
  const json of_a_scenario =
      ask("routes map.txt - --any-angle --diagonals strict", 0, "version 1\n0 m 5 3 0 1 4 1 4.83\n");
  EXPECT_TRUE(of_a_scenario["start"] == json({1, 0}) && !of_a_scenario.contains("expected"));

  folder.write("points.txt", "1,0\n1,4\n1,2.25\n");
  const json costs = ask("matrix map.txt points.txt --any-angle")["costs"];
  EXPECT_DOUBLE_EQ(costs[1][0].get<double>(), round_the_wall);
  EXPECT_TRUE(costs[0][0] == 0 && costs[0][2].is_null());
  EXPECT_TRUE(run("fewest matrix map.txt points.txt --any-angle").says("line 3: warning: (1, 2.25) is on a wall"));
  EXPECT_EQ(ask("matrix map.txt points.txt --any-angle --snap")["goals"][2], json({1, 3}));
}

TEST_F(AtAnyAngle, PlacesInTheWorldAreNotMovedToCentres) {
  const std::string robot = "maze examples/warehouse.yaml --any-angle ";
  const json in_metres = ask(robot + "--world --from 0.5,5.5 --to 9.475,0.55 -o route.geojson");
  EXPECT_EQ(in_metres["waypoints"], ask(robot + "--from 4.5,4.5 --to 54,94.25")["waypoints"]);
  EXPECT_NEAR(in_metres["world_cost"].get<double>(), in_metres["cost"].get<double>() / 10, 1e-9);
  const json line = json::parse(content_of(folder.path / "route.geojson"))["features"][0]["geometry"]["coordinates"];
  ASSERT_EQ(line.size(), in_metres["waypoints"].size());
  for (const json& end : {line.back(), in_metres["world_waypoints"].back()})
    EXPECT_LT(std::hypot(end[0].get<double>() - 9.475, end[1].get<double>() - 0.55), 1e-9);
  expect_refusal(robot + "--world --from=-1,6 --to 5,5", "(0.0000, 0.0000) and (10.0000, 6.0000)");
  EXPECT_TRUE(run("fewest " + robot + "--from 4.5,4.5 --to 54,94").says("give --world"));
}

TEST_F(AtAnyAngle, WaterIsCrossedOnlyFromWater) {
  folder.write("lake.map", "type octile\nheight 3\nwidth 3\nmap\n.W.\n.WW\n...\n");
  EXPECT_DOUBLE_EQ(ask("maze lake.map --any-angle --from 1,0 --to 2,2")["cost"].get<double>(),
                   std::sqrt(0.5) + std::hypot(0.5, 1.5));
  const json costs = ask("matrix lake.map - --any-angle", 0, "0,1\n1,2\n0,0\n")["costs"];
  EXPECT_DOUBLE_EQ(costs[0][1].get<double>(), std::numbers::sqrt2);
  EXPECT_TRUE(costs[0][2].is_null() && costs[2][0].is_null() && costs[2][2] == 0);
}

TEST_F(AtAnyAngle, ASavedIndexServesOnlyItsKindOfRoute) {
  EXPECT_EQ(ask("prepare map.txt --any-angle -o a.fewest-index")["kind"], "corner-labels");
  const json record = ask(maze + "--from 1,0 --to 1,4 --index a.fewest-index");
  EXPECT_EQ(record["algorithm"], "corner-labels");
  EXPECT_DOUBLE_EQ(record["cost"].get<double>(), round_the_wall);
  EXPECT_EQ(ask("matrix map.txt - --any-angle --index a.fewest-index", 0, "1,0\n1,4\n")["algorithm"], "corner-labels");
  expect_refusal("maze map.txt --from 1,0 --to 1,4 --index a.fewest-index", "give --any-angle");
}

TEST_F(AtAnyAngle, PicturesDrawALineThroughTheWaypoints) {
  ask(maze + "--from 0.75,0 --to 1,4 -o one.svg -o one.png");
  ask("routes map.txt - --any-angle -o many.svg", 0, "0.75,0 1,4\n");
  const auto line_in = [&](const char* file) {
    const std::string svg = content_of(folder.path / file);
    const std::size_t from = svg.find("M ");
    return svg.substr(from, svg.find('"', from) - from);
  };
  EXPECT_EQ(line_in("one.svg"), "M 252 84 168 56 112 56 28 70h0");
  EXPECT_EQ(line_in("many.svg"), line_in("one.svg"));
  EXPECT_TRUE(content_of(folder.path / "one.png").starts_with("\x89PNG"));
}

}  // namespace
}  // namespace fewest::test
