#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using Maze = Program;
using nlohmann::json;

TEST_F(Maze, SummaryTellsHowItReadAndDraws) {
  const Outcome outcome = run("fewest maze -", "S.#\n#..\n##G\n");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(outcome.says("Read standard input as a drawing of 3 rows and 3 columns; '#' is wall, '.' is open.\n"));
  EXPECT_TRUE(outcome.says("4 steps from (0, 0) to (2, 2)"));
  EXPECT_TRUE(outcome.says("S v ##\n##> v\n####G\n")) << outcome.out;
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
