// Pictures are checked by reading them back.
#include <algorithm>
#include <map>

#include "helpers/pixels.hpp"
#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using Drawing = Program;
using nlohmann::json;

TEST_F(Drawing, ASmallMazeIsEnlargedAndTheLineIsOnItsRoute) {
  const json path = ask("maze examples/classic.txt -o a.png -o a.svg -o a.gif")["path"];
  Pixels png(folder.path / "a.png");
  EXPECT_GT(png.cols, 200);
  EXPECT_EQ(png.cells_with(route_colour, 5).size(), path.size());
  for (const grid::Cell cell : png.cells_with(route_colour, 5))
    EXPECT_EQ(std::ranges::count(path, json{cell.row, cell.col}), 1);
  EXPECT_EQ(Pixels(folder.path / "a.gif").cols, png.cols);
  EXPECT_NE(content_of(folder.path / "a.svg").find("#d55e00"), std::string::npos);
}

TEST_F(Drawing, OnAPictureTheLineKeepsToTheMiddle) {
  // Corridors 40 pixels wide, in the shape of a U, between walls of 20.
  std::string picture = "P5 600 500 255\n";
  for (int row = 0; row < 500; ++row) {
    for (int col = 0; col < 600; ++col) {
      const bool upright = row < 480 && ((col >= 20 && col < 60) || (col >= 540 && col < 580));
      picture += static_cast<char>(upright || (row >= 440 && row < 480 && col >= 20 && col < 580) ? 255 : 30);
    }
  }
  ask("maze - --wall dark --format pixels --from 0,40 --to 0,560 -o a.png", 0, picture);
  Pixels png(folder.path / "a.png");
  EXPECT_GT(png.cells[0x1E1E1E].size(), 200'000U);  // The original's walls.
  EXPECT_GT(png.cells[route_colour].size(), 10'000U);
  for (const grid::Cell pixel : png.cells[route_colour])
    ASSERT_TRUE(pixel.row > 420 || std::abs(pixel.col - 40) < 12 || std::abs(pixel.col - 560) < 12)
        << pixel.row << ',' << pixel.col;
}

TEST_F(Drawing, APuzzleMarksOneTileAMove) {
  ask("puzzle '1 2 3/4 5 6/7 0 8' -o one.png");
  ask("puzzle '1 2 3/0 5 6/4 7 8' -o three.png -o three.gif");
  EXPECT_NEAR(static_cast<double>(Pixels(folder.path / "three.png").cells[moved_colour].size()) /
                  static_cast<double>(Pixels(folder.path / "one.png").cells[moved_colour].size()),
              3, 0.3);
  ask("puzzle '2 1/3 0' -o none.png -o none.gif -o none.html -o none.trace.json", 1);
  EXPECT_EQ(Pixels(folder.path / "none.png").cells.count(moved_colour), 0U);
}

TEST_F(Drawing, AGifStaysSmallOnALargeMaze) {
  if (sanitized) GTEST_SKIP() << "too slow";
  EXPECT_EQ(run("fewest generate maze 1501x1501 --seed 1 | fewest maze - -o a.gif").code, 0);
  EXPECT_LE(Pixels(folder.path / "a.gif").cols, 1024);
  EXPECT_LT(std::filesystem::file_size(folder.path / "a.gif"), 2'000'000U);
}

TEST_F(Drawing, ATraceHasTheEnginesEventsAndLeadsBackToTheStart) {
  const json record = ask("maze examples/maze.txt -o a.trace.json");
  const json events = json::parse(content_of(folder.path / "a.trace.json"))["events"];
  std::map<int, json> parents;
  for (const json& event : events) parents[event["id"]] = event["pId"];
  EXPECT_EQ(std::ranges::count(events, "closing", [](const json& event) { return event["type"]; }),
            record["stats"]["expanded"]);
  int steps = 0;
  for (json id = events.back()["pId"]; !id.is_null(); id = parents.at(id)) ++steps;
  EXPECT_EQ(steps, record["length"]);
}

TEST_F(Drawing, ABidirectionalTraceEndsOnItsAnswer) {
  for (int seed = 0; seed < 6; ++seed) {
    const std::string maze = run("fewest generate maze 15x15 --kind braided --seed " + std::to_string(seed)).out;
    const std::string rules = seed % 2 == 0 ? "" : " --diagonals cut --inflate 2,3";
    const json record = ask("maze - --algorithm bidirectional -o a.trace.json" + rules, 0, maze);
    const json events = json::parse(content_of(folder.path / "a.trace.json"))["events"];
    std::map<int, json> latest;
    for (const json& event : events) latest[event["id"]] = event;
    json path = json::array();
    double g = std::numeric_limits<double>::infinity();
    for (json id = events.back()["id"]; !id.is_null() && path.size() < latest.size(); id = latest.at(id)["pId"]) {
      path.insert(path.begin(), json{latest.at(id)["y"], latest.at(id)["x"]});
      EXPECT_LT(latest.at(id)["g"], std::exchange(g, latest.at(id)["g"].get<double>()));
    }
    EXPECT_EQ(path, record["path"]);
  }
}

TEST_F(Drawing, TheTerminalShadesWeightsAndGivesTheirKey) {
  const auto shown = [&](const std::string& rows) {
    return run("printf '" + rows + "' | LC_ALL=C.UTF-8 fewest maze - --weights");
  };
  EXPECT_TRUE(shown("1 1 1\\n9 40 1\\n9 9 1").says("░░▒▒↓\n░░░░G\nWeights: blank 1; ░ 9; ▒ 40.\n"));
  EXPECT_TRUE(shown("1 2 4\\n9 40 3\\n9 81 1").says("Weights: blank 1 to 2; "));
  EXPECT_FALSE(shown("1 1 1\\n1 # 1\\n1 1 1").says("Weights"));
}

TEST_F(Drawing, FieldsRoutesAndNames) {
  const Outcome outcome =
      run("cp examples/maze.txt $'<b>&\\xff.txt'\n"
          "fewest field *.txt --from S -o field.png -o field.svg && fewest routes *.txt examples/queries.txt -o "
          "routes.png");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_GT(Pixels(folder.path / "field.png").cells.size(), 50U);
  EXPECT_FALSE(Pixels(folder.path / "routes.png").cells[route_colour].empty());
  EXPECT_NE(content_of(folder.path / "field.svg").find("<title>&#60;b&#62;&#38;\uFFFD.txt</title>"), std::string::npos);
  expect_refusal("maze examples/maze.txt -o a.bmp", "must end in");
  expect_refusal("maze examples/maze.txt --algorithm jps -o a.gif", "cannot be shown");
}

TEST_F(Drawing, WatchChangesNoModeOfTheTerminalAndStopsAtCtrlC) {
  if (run("script -qec true /dev/null").code != 0) GTEST_SKIP() << "there are no pseudo-terminals, as in a bare chroot";
  for (const std::string problem : {"maze examples/maze.txt", "puzzle 4 1 3 7 2 6 0 5 8"}) {
    const Outcome outcome = run("TERM=xterm script -qec 'timeout --foreground --preserve-status -s INT 1 fewest " +
                                problem + " --watch' /dev/null");
    EXPECT_EQ(outcome.code, 130);
    EXPECT_TRUE(outcome.says("taken") && outcome.says("\x1B[J"));
    EXPECT_FALSE(outcome.says("\x1B[?"));
  }
  EXPECT_TRUE(run("fewest maze examples/maze.txt --watch").says("without a terminal"));
}

TEST_F(Drawing, CompareMeasuresEachMethodAndShowsABudget) {
  const Outcome outcome = run("fewest compare puzzle '4 1 3/7 2 6/0 5 8' --json -o chart.png");
  EXPECT_EQ(outcome.code, 0);
  std::map<std::string, json> runs;
  for (const json& record : outcome.records())
    runs[record.value("algorithm", "") + " " + record.value("visited", "")] = record;

  for (const std::string name :
       {"bfs linear", "bfs ranked", "bidirectional hashed", "astar hashed", "ida none", "auto none"})
    EXPECT_EQ(runs[name]["length"], 6) << name;
  EXPECT_GT(runs["bfs linear"]["probes"], runs["bfs ordered"]["probes"]);
  EXPECT_GT(runs["bfs ordered"]["probes"], runs["bfs hashed"]["probes"]);
  EXPECT_GT(Pixels(folder.path / "chart.png").rows, 300);
  ask("compare puzzle '2 1/3 0'", 1);
  EXPECT_EQ(ask("compare maze examples/maze.txt --max-nodes 20")["status"], "node_limit");
}

}  // namespace
}  // namespace fewest::test
