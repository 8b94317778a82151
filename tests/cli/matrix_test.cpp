// fewest matrix.
#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;

class Matrix : public Program {
 protected:
  // The last column is cut off from the rest.
  Matrix() {
    folder.write("m.txt", "...#.\n.#.#.\n...#.\n");
    folder.write("p.csv", "0,0\n2,1\n0,4\n");
  }

  std::string costs(const std::string& arguments, std::string_view input = "") const {
    return ask("matrix " + arguments, 0, input)["costs"].dump();
  }
};

TEST_F(Matrix, EachPointIsAStartAndAGoal) {
  json record = ask("matrix m.txt p.csv");
  EXPECT_EQ(record["status"], "complete");
  EXPECT_EQ(record["costs"].dump(), "[[0,3,null],[3,0,null],[null,null,0]]");
  EXPECT_TRUE(record.contains("algorithm") && record["stats"].contains("setup_seconds"));
  EXPECT_FALSE(record.contains("world_costs"));
}

TEST_F(Matrix, ASecondFileHasTheGoals) {
  EXPECT_EQ(costs("m.txt p.csv -", "0,2\n2,4\n"), "[[2,null],[3,null],[null,2]]");
  folder.write("goals.txt", "1,2\n4,0\n");
  EXPECT_EQ(costs("m.txt - goals.txt --xy", "2,0\n"), "[[3,null]]");
}

TEST_F(Matrix, ItsCostsAreThoseOfTheRoutes) {
  const std::string map = "examples/maze.txt --diagonals cut --diagonal-cost 1.5";
  json rows = ask("matrix " + map + " examples/points.txt")["costs"];
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[0][3], ask("maze " + map)["cost"]);
  EXPECT_EQ(rows[2][1], ask("maze " + map + " --from 3,13 --to 5,7")["cost"]);
}

TEST_F(Matrix, WithWeightsARowIsAStart) {
  folder.write("w.csv", "1,2,7\n");
  EXPECT_EQ(costs("w.csv - --weights", "0,0\n0,2\n"), "[[0,9],[3,0]]");
}

TEST_F(Matrix, ABlockedPointHasAWarningAndNulls) {
  const Outcome on_wall = run("fewest matrix m.txt - --json", "0,0\n1,1\n");
  EXPECT_EQ(on_wall.code, 0);
  EXPECT_EQ(on_wall.record()["costs"].dump(), "[[0,null],[null,null]]");
  EXPECT_TRUE(on_wall.says("standard input, line 2: warning: (1, 1) is on a wall")) << on_wall.err;
  const Outcome too_near = run("fewest matrix m.txt - --radius 1 --json", "0,1\n0,0\n");
  EXPECT_EQ(too_near.record()["costs"].dump(), "[[null,null],[null,0]]");
  EXPECT_TRUE(too_near.says("line 1: warning: (0, 1) is within the radius")) << too_near.err;
}

TEST_F(Matrix, TheSummaryIsATable) {
  const Outcome outcome = run("fewest matrix m.txt p.csv");
  EXPECT_TRUE(outcome.says("There is no route for 4 pairs"));
  EXPECT_TRUE(
      outcome.says("from \\ to  (0, 0)  (2, 1)  (0, 4)\n"
                   "(0, 0)          0       3       -\n"))
      << outcome.out;
  EXPECT_FALSE(outcome.says("only the first"));
  EXPECT_TRUE(run("yes 0,0 | head -n 30 | fewest matrix m.txt -").says("only the first 20 rows"));
}

TEST_F(Matrix, ItIsSavedAsCsvAndNpy) {
  ask("matrix m.txt p.csv -o c.csv -o c.npy");
  EXPECT_EQ(content_of(folder.path / "c.csv"), "0,3,\n3,0,\n,,0\n");
  EXPECT_EQ(content_of(folder.path / "c.npy").size(), 128U + 9 * 8);
  expect_refusal("matrix m.txt p.csv -o c.png", ".csv or .npy");
  expect_refusal("matrix m.txt p.csv -o p.csv", "overwrite the input");
  expect_refusal("matrix m.txt p.csv c.csv -o c.csv", "overwrite the input");
}

TEST_F(Matrix, WithWorldTheFilesAreInItsUnit) {
  folder.write("w.asc", "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 0\ncellsize 10\n1 2 7\n");
  json record = ask("matrix w.asc - --weights --world -o c.csv", 0, "name,x,y\na,105,5\nb,125,5\n");
  EXPECT_EQ(record["costs"].dump(), "[[0,9],[3,0]]");
  EXPECT_EQ(record["world_costs"].dump(), "[[0,90],[30,0]]");
  EXPECT_EQ(content_of(folder.path / "c.csv"), "0,90\n30,0\n");
}

TEST_F(Matrix, ABadLineIsRefusedByItsPlace) {
  folder.write("bad.txt", "0,0\n\n2,x\n");
  json record = ask("matrix m.txt p.csv bad.txt", 2);
  EXPECT_EQ(record["code"], "malformed");
  EXPECT_EQ(record["file"], "bad.txt");
  EXPECT_EQ(record["line"], 3);
  expect_refusal("matrix m.txt absent.txt", "absent.txt");
  expect_refusal("matrix m.txt", "files of points");
  expect_refusal("matrix m.txt - -", "standard input");
}

TEST_F(Matrix, ABudgetLeavesNoCostsAndNoFile) {
  json record = ask("matrix examples/maze.txt examples/points.txt --max-time 0 -o c.csv", 3);
  EXPECT_EQ(record["status"], "time_limit");
  EXPECT_FALSE(record.contains("costs"));
  EXPECT_FALSE(std::filesystem::exists(folder.path / "c.csv"));
}

}  // namespace
}  // namespace fewest::test
