#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using Maze = Program;
using nlohmann::json;

TEST_F(Maze, SummaryTellsHowItReadAndDraws) {
  const Outcome outcome = run("fewest maze -", "S.#\n#..\n##G\n");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(outcome.says(
      "Read standard input as a drawing of 3 rows and 3 columns; '#' is wall, '.' is open, 'G' and 'S' are marks.\n"));
  EXPECT_TRUE(outcome.says("4 steps from (0, 0) to (2, 2)"));
  EXPECT_TRUE(outcome.says("S v ##\n##> v\n####G\n")) << outcome.out;
}

TEST_F(Maze, BatchGivesEachMazeARecordAndExitsWithTheHighestCode) {
  const char* const mazes = "3\n2 3\nS.#\n#.E\n2 3\nS#.\n#.E\n3 3\nS..\n..E\n";
  const Outcome outcome = run("fewest maze - --batch --json", mazes);
  std::vector<std::string> statuses;
  for (const nlohmann::json& record : outcome.records()) statuses.push_back(record["status"]);
  EXPECT_EQ(statuses, (std::vector<std::string>{"found", "unreachable", "bad_input"}));
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(run("fewest maze - --batch --print length", mazes).out, "3\n-1\n-1\n");
  EXPECT_TRUE(run("fewest maze -", mazes).says("--batch"));
  EXPECT_TRUE(run("fewest maze - --batch -o route.png", mazes).says("leave out --batch"));
}

TEST_F(Maze, BatchWarnsOfAMazeInAnotherStyle) {
  const auto between_two_mazes = [&](std::string_view text) {
    return run("(cat examples/maze.txt; echo; cat; echo; cat examples/maze.txt) | fewest maze - --batch", text).err;
  };
  EXPECT_NE(between_two_mazes("+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n").find("line 13: warning: the lines"),
            std::string::npos);
  EXPECT_EQ(between_two_mazes("The next maze\nis the same\nas the last\n"), "");
}

TEST_F(Maze, AdviceCanBeTypedAsItIsPrinted) {
  EXPECT_TRUE(run("fewest maze -", "#~~~#\n#~~.#\n#...#\n#...#\n").says("--wall '#,~'"));
}

TEST_F(Maze, PrintsEachForm) {
  const char* const maze = "0 0 1\n1 0 0\n";
  EXPECT_EQ(run("fewest maze - --print length", maze).out, "3\n");
  EXPECT_EQ(run("fewest maze - --print moves", maze).out, "RDR\n");
  EXPECT_EQ(run("fewest maze - --print moves --diagonals cut --to 1,1 --from 0,0", maze).out, "DR\n");
  EXPECT_EQ(run("fewest maze - --print path --xy --to 1,0", maze).out, "(0, 0)\n(1, 0)\n");
  const json record = ask("maze -", 0, maze);
  EXPECT_EQ(record["path"], json::parse("[[0,0],[0,1],[1,1],[1,2]]"));
  EXPECT_EQ(record["cost"], 3);
  EXPECT_EQ(record["stats"].size(), 4U);
}

TEST_F(Maze, TextbookIsTheSameUnderEveryVisitedSet) {
  for (const std::string visited : {"auto", "linear", "ordered", "hashed", "ranked"}) {
    const std::string command = "fewest maze - --print textbook --visited " + visited;
    const std::string stars = "*********\n";
    EXPECT_EQ(run(command, "0 0\n0 0\n").out,
              "2 2 \n2 0 \n" + stars + "2 2 \n2 2 \n" + stars + "2 2 \n2 2 \n" + stars + "(1, 1)\n(0, 1)\n(0, 0)\n");
    EXPECT_EQ(run(command + " --algorithm dfs", "0 0\n0 0\n").out,
              "2 2 \n2 0 \n" + stars + "2 2 \n2 2 \n" + stars + "(1, 1)\n(1, 0)\n(0, 0)\n");
    const Outcome walled_goal = run(command, "0 0\n1 1\n");
    EXPECT_EQ(walled_goal.out, "2 2 \n1 1 \n" + stars + "2 2 \n1 1 \n" + stars + "No path!\n");
    EXPECT_EQ(walled_goal.code, 0);
    EXPECT_EQ(run(command, "1 0\n0 0\n").out, "No path!\n");
  }
}

TEST_F(Maze, EachOutcomeHasItsExitCode) {
  EXPECT_EQ(ask("maze -", 1, "0 1\n1 0\n")["status"], "unreachable");
  EXPECT_EQ(ask("maze examples/classic.txt --from 0,1", 1)["status"], "blocked_start");
  EXPECT_EQ(ask("maze examples/classic.txt --to 0,1", 1)["status"], "blocked_goal");
  EXPECT_EQ(ask("maze examples/maze.txt --algorithm bfs --max-nodes 3", 3)["status"], "node_limit");
  EXPECT_EQ(ask("maze examples/maze.txt --max-time 0", 3)["status"], "time_limit");
  EXPECT_EQ(ask("maze examples/maze.txt --visited hashed --max-memory 100", 3)["status"], "memory_limit");
  EXPECT_EQ(ask("maze examples/maze.txt --algorithm dfs")["optimal"], false);
  EXPECT_EQ(run("fewest maze examples/maze.txt >/dev/full").code, 4);
  expect_refusal("maze absent.txt", "absent.txt");
  expect_refusal("maze examples/maze.txt --to 99,0", "outside");
  expect_refusal("maze examples/maze.txt --max-memory -1", "--max-memory");
  expect_refusal("maze examples/maze.txt --frobnicate", "--frobnicate");
  expect_refusal("maze -", "line 3", "0 1 0\n0 1 0\n0 0\n0 0 0\n");
  expect_refusal("maze -", "--from", "###\n# #\n###\n");
  expect_refusal("maze $'\\xFF.txt'", ".txt");
}

TEST_F(Maze, RulesAreFlags) {
  EXPECT_EQ(ask("maze - --weights", 0, "191\n111\n")["cost"], 3);
  EXPECT_EQ(ask("maze - --weights", 0, "1;0,25\n0;0,5\n")["cost"], 0.75);
  EXPECT_EQ(ask("maze - --radius 1 --from 2,0 --to 2,4", 0, ".....\n.....\n..#..\n")["cost"], 8);
  EXPECT_EQ(ask("maze - --weights --algorithm bfs", 0, "191\n111\n")["optimal"], false);
  EXPECT_EQ(ask("maze examples/maze.txt --algorithm jps")["cost"],
            ask("maze examples/maze.txt --prepare always")["cost"]);
  expect_refusal("maze - --weights --algorithm jps", "weights", "191\n111\n");
  for (const std::string algorithm : {"auto", "bfs"}) {
    const json record = ask("maze - --nearest --algorithm " + algorithm, 0, "S.#.G\n");
    EXPECT_EQ(record["goal"], json::parse("[0,1]"));
    EXPECT_EQ(record["nearest"], true);
  }
}

TEST_F(Maze, RoutesComeInInputOrderOnAnyNumberOfThreads) {
  std::string queries;
  for (int i = 0; i < 9000; ++i)
    queries += std::to_string(i % 40) + ",0 " + std::to_string(i % 37) + "," + std::to_string(i % 39) + "\n";
  folder.write("queries", queries);
  run("fewest generate maze 40x40 --kind random --seed 3 >map");
  const Outcome alone = run("fewest routes map queries --print length --threads 1 --prepare never");
  EXPECT_EQ(std::ranges::count(alone.out, '\n'), 9000);
  EXPECT_EQ(run("cat queries | fewest routes map - --print length --threads 4").out, alone.out);
}

TEST_F(Maze, RoutesCompareWithAScenarioUnderItsRules) {
  folder.write("m.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n...\r\nT..\r\n");
  const std::string row = "0\tmy maps/m.map\t3\t2\t0\t0\t2\t1\t";
  EXPECT_EQ(ask("routes m.map -", 0, "version 1\n" + row + "2.41\n\n")["matches"], true);
  EXPECT_EQ(ask("routes m.map -", 1, "version 1\n" + row + "2.5\n")["matches"], false);
  EXPECT_FALSE(ask("routes m.map - --diagonals none", 0, "version 1\n" + row + "2.5\n").contains("matches"));
  const Outcome mixed = run("fewest routes m.map - --json", "0,0 1,1\n0,0 nonsense\n0,0 9,9\n0,0 1,0\n");
  EXPECT_EQ(mixed.records().size(), 4U);
  EXPECT_TRUE(mixed.says("line 2") && mixed.says("line 3") && mixed.says("blocked_goal"));
  EXPECT_EQ(mixed.code, 2);
}

TEST_F(Maze, GeneratedMazesRepeatWithTheirSeedAndCanBeRead) {
  for (const std::string recipe : {"21x31", "20x30", "15x15 --kind braided", "30x50 --kind rooms --density 0",
                                   "9x9 --kind random --density 0.05"}) {
    const std::string maze = run("fewest generate maze --seed 5 " + recipe).out;
    EXPECT_EQ(run("fewest generate maze --seed 5 " + recipe).out, maze);
    EXPECT_NE(run("fewest generate maze --seed 6 " + recipe).out, maze);
    EXPECT_EQ(ask("maze -", 0, maze)["status"], "found");
  }
  expect_refusal("generate maze 100000x100000", "limit");
}

TEST_F(Maze, RoomsAndMetresAreTheUnitsOfTheirFiles) {
  const char* const rooms = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n";
  EXPECT_EQ(ask("maze -", 0, rooms)["path"], json::parse("[[0,0],[0,1],[1,1],[1,0]]"));
  EXPECT_EQ(ask("field - --from 0,1", 0, rooms)["reachable"], 4);
  expect_refusal("maze - --diagonals cut", "rooms", rooms);

  folder.write("m.pgm", "P2 3 1 255 254 254 254\n");
  folder.write(
      "m.yaml",
      "image: m.pgm\nresolution: 0.5\norigin: [-1, -1, 0]\nnegate: 0\nfree_thresh: 0.196\noccupied_thresh: 0.65\n");
  const json record = ask("maze m.yaml --world --from -0.9,-0.9 --to 0.4,-0.6");
  EXPECT_EQ(record["world_cost"], 1);
  EXPECT_EQ(record["world_path"][2], json::parse("[0.25,-0.75]"));
  expect_refusal("maze m.yaml --world --from 9,9 --to 0,0", "outside");
  expect_refusal("maze examples/maze.txt --world", "ROS");
  EXPECT_EQ(run("fewest field m.yaml --world --from -0.9,-0.9 -o f.csv >log && cat f.csv").out, "0,0.5,1\n");
}

TEST_F(Maze, NamesTheFlagThatMayBeMissing) {
  folder.write("inverted", "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n");
  for (const std::string flags : {"", "--from 0,0 --to 3,3", "--print textbook"})
    EXPECT_TRUE(run("fewest maze inverted " + flags).says("--wall 0")) << flags;
  EXPECT_EQ(ask("maze inverted --wall 0")["length"], 6);
  EXPECT_TRUE(run("fewest maze examples/maze.txt --radius 1").says("--radius"));
}

TEST_F(Maze, AHugeMazeIsReadAndSolvedInAByteACell) {
  if (sanitized) GTEST_SKIP() << "the sanitizer's own memory would be counted";
  const Outcome outcome =
      run("fewest generate maze 6001x6001 --seed 1 >m && command time -f %M fewest maze m --print length");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_LT(std::stod(outcome.err) * 1024, 6001.0 * 6001);
}

TEST_F(Maze, FieldReportsAndSavesDistances) {
  const json record = ask("field - --from 0,0 -o d.csv -o d.npy", 0, "0 0 1\n1 0 0\n");
  EXPECT_EQ(record["reachable"], 4);
  EXPECT_EQ(record["farthest"], json::parse("[[1,2]]"));
  EXPECT_EQ(content_of(folder.path / "d.csv"), "0,1,\n,2,3\n");
  EXPECT_EQ(content_of(folder.path / "d.npy").size(), 128U + 6 * 8);
  EXPECT_EQ(ask("field examples/maze.txt --max-distance 2")["reachable"], 3);
  EXPECT_EQ(ask("field examples/maze.txt -o absent/d.csv", 4)["status"], "system_error");
}

}  // namespace
}  // namespace fewest::test
