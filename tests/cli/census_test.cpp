#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using CensusCommand = Program;
using nlohmann::json;

TEST_F(CensusCommand, PrintsEachDepthAndTheFarthestBoards) {
  const json record = ask("census 2x3 -o depths.png");
  EXPECT_EQ(record["states"], 360);
  EXPECT_EQ(record["radius"], 21);
  EXPECT_EQ(record["farthest"], json::parse("[[[4,5,0],[1,2,3]]]"));
  EXPECT_TRUE(run("fewest census 2x3").says("   21                   1\n"));
  EXPECT_NE(ask("census 5x5", 3).value("message", "").find("machines of this size"), std::string::npos);
  expect_refusal("census 2x3 --checkpoint-every 5", "needs --checkpoint");
}

TEST_F(CensusCommand, SurvivesBeingKilledAgainAndAgain) {
  const std::string command = "census 2x5 --checkpoint saved --checkpoint-every 0";
  run("for wait in 0.02 0.03 0.04 0.05 0.06; do timeout -s KILL $wait fewest " + command + "; done");
  EXPECT_EQ(ask(command)["counts"], ask("census 2x5")["counts"]);
}

TEST_F(CensusCommand, AFullDiskKeepsTheLastCheckpoint) {
  const int depth = ask("census 2x5 --checkpoint saved --max-nodes 1000", 3)["radius"];
  const Outcome full = run("ulimit -f 50; fewest census 2x5 --checkpoint saved --checkpoint-every 0 --json");
  EXPECT_EQ(full.code, 4);
  EXPECT_TRUE(full.says("the last checkpoint is kept"));
  EXPECT_EQ(folder.files("saved").size(), 2U);
  EXPECT_EQ(ask("census 2x5 --checkpoint saved")["resumed_at"], depth);
}

}  // namespace
}  // namespace fewest::test
