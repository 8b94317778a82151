// fewest-mpi on this machine, over TCP on the loopback interface.
#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;

class Cluster : public Program {
 protected:
  static std::string ranks(int count, const std::string& program = "fewest-mpi") {
    return "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun --oversubscribe --bind-to none --mca "
           "mpi_yield_when_idle 1 --mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo -n " +
           std::to_string(count) + " " + program + " ";
  }

  json ask_ranks(int count, const std::string& arguments, int code = 0) const {
    const Outcome outcome = run(ranks(count) + arguments + " --json");
    EXPECT_EQ(outcome.code, code) << outcome.err;
    EXPECT_EQ(outcome.records().size(), 1U);
    return outcome.record();
  }
};

// 80 moves, the most that any 15-puzzle needs (Korf and Schultze, 2005).
const std::string hardest = "'0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1'";

TEST_F(Cluster, CountsAsOneProcessDoes) {
  for (const std::string job :
       {"census 2x2", "census 3x4 --goal spiral", "census 2x6 --metric mtm", "census 5x5 --depth 14"}) {
    const json alone = ask(job);
    const json together = ask_ranks(3, job);
    EXPECT_EQ(together["counts"], alone["counts"]) << job;
    EXPECT_EQ(together["farthest"], alone["farthest"]) << job;
  }
}

TEST_F(Cluster, EachRankNeedsOnlyItsShareOfTheMemory) {
  ask("census 3x4 --max-memory 10M", 3);
  ask_ranks(4, "census 3x4 --max-memory 10M");
}

TEST_F(Cluster, ACheckpointResumesOnAnyNumberOfRanks) {
  for (const std::string job : {"census 3x4", "census 4x4 --depth 17"}) {
    const std::string saved = job + " --checkpoint '" + job + "'";
    ask_ranks(2, saved + " --max-nodes 1000", 3);
    ask(saved + " --max-nodes 50000", 3);
    const json last = ask_ranks(3, saved);
    EXPECT_GT(last["resumed_at"], 13);
    EXPECT_EQ(last["counts"], ask(job)["counts"]);
  }
}

TEST_F(Cluster, AKilledRankEndsTheJobAndLeavesACheckpoint) {
  const std::string job = "census 2x6 --checkpoint saved --checkpoint-every 0";
  EXPECT_NE(run(ranks(2) + job +
                " &\nuntil [ -e saved/census.fewest-checkpoint ] || ! kill -0 $!; do sleep 0.01; done\n"
                "pkill -KILL -n -P $!\nwait $!")
                .code,
            0);
  const json resumed = ask("census 2x6 --checkpoint saved");
  EXPECT_GT(resumed["resumed_at"], 0);
  EXPECT_EQ(resumed["counts"], ask("census 2x6")["counts"]);
}

TEST_F(Cluster, AFaultOnOneRankIsReportedOnce) {
  ask("census 3x4 --checkpoint saved --max-nodes 1000", 3);
  run("truncate -s 100 saved/*-23.*");
  EXPECT_NE(ask_ranks(2, "census 3x4 --checkpoint saved", 2).value("message", "").find("-23.fewest-piece"),
            std::string::npos);
  EXPECT_EQ(ask_ranks(2, "puzzle 1 1 2 0", 2)["status"], "bad_input");
  EXPECT_EQ(ask_ranks(2, "maze examples/maze.txt", 2)["status"], "bad_input");
}

TEST_F(Cluster, SharesBoardsOut) {
  const Outcome batch = run(ranks(3) + "puzzle - --batch --goal first --all --json",
                            "1 0 2 3\n0 2 1 3\n14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3\n");
  EXPECT_EQ(batch.code, 1);
  const json alone = ask("puzzle 14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3 --goal first --all");
  EXPECT_EQ(batch.records().at(2)["solutions"], alone["solutions"]);
  const json stopped = ask_ranks(2, "puzzle " + hardest + " --max-nodes 1000000", 3);
  EXPECT_LT(stopped["lower_bound"], 80);
  EXPECT_GE(stopped["length"], 80);
}

TEST_F(Cluster, RanksMayHaveDifferentTables) {
  const std::string job = "puzzle 14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3 --goal first --json";
  for (const std::string memory : {"2M", "10k"}) {
    folder.write("rank.sh",
                 "exec fewest-mpi " + job + " $([ $OMPI_COMM_WORLD_RANK = 0 ] || echo --max-memory " + memory + ")");
    EXPECT_EQ(run(ranks(2, "bash rank.sh")).record()["length"], 57);
  }
}

}  // namespace
}  // namespace fewest::test
