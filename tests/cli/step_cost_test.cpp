// --step-cost reaches every command that takes rules.
#include <numbers>

#include "helpers/program.hpp"

namespace fewest::test {
namespace {

// From left to right, the steps cost 2 + 7 by the cells entered, and 1.5 + 4.5 by the means.
class StepCost : public Program {
 protected:
  StepCost() { folder.write("w.csv", "1,2,7\n"); }

  const std::string across = " w.csv --weights --from 0,0 --to 0,2 ";
};

TEST_F(StepCost, ARouteIsPricedByIt) {
  EXPECT_EQ(ask("maze" + across)["cost"], 9);
  EXPECT_EQ(ask("maze" + across + "--step-cost enter")["cost"], 9);
  for (const std::string method : {"auto", "bfs", "dijkstra", "astar", "ida"})
    EXPECT_EQ(ask("maze" + across + "--step-cost mean --algorithm " + method)["cost"], 6) << method;
  EXPECT_EQ(ask("routes w.csv - --weights --step-cost mean", 0, "0,2 0,0\n")["cost"], 6);
  expect_refusal("maze" + across + "--step-cost leave", "mean");
}

TEST_F(StepCost, ADiagonalCostsItsLengthTimesTheMean) {
  const double cost =
      ask("maze - --weights --from 0,0 --to 1,1 --diagonals strict --step-cost mean", 0, "1,9\n9,3\n")["cost"];
  EXPECT_DOUBLE_EQ(cost, 2 * std::numbers::sqrt2);
}

TEST_F(StepCost, SoAreAFieldAndAMatrix) {
  ask("field w.csv --weights --from 0,0 --step-cost mean -o d.csv");
  EXPECT_EQ(content_of(folder.path / "d.csv"), "0,1.5,6\n");
  EXPECT_EQ(ask("matrix w.csv - --weights --step-cost mean", 0, "0,0\n0,2\n")["costs"].dump(), "[[0,6],[6,0]]");
}

TEST_F(StepCost, SoAreAComparisonAndATrace) {
  const auto trials = run("fewest compare maze" + across + "--step-cost mean --json").records();
  ASSERT_FALSE(trials.empty());
  for (const nlohmann::json& trial : trials) EXPECT_EQ(trial.at("cost"), 6) << trial;
  ask("maze" + across + "--step-cost mean -o a.trace.json");
  EXPECT_EQ(nlohmann::json::parse(content_of(folder.path / "a.trace.json"))["events"].back()["g"], 6);
}

TEST_F(StepCost, ItSurvivesTheChangeToWorldUnits) {
  folder.write("w.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2 7\n");
  EXPECT_EQ(ask("maze w.asc --weights --world --radius 10 --from 5,5 --to 25,5 --step-cost mean")["world_cost"], 60);
}

}  // namespace
}  // namespace fewest::test
