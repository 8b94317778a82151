// fewest prepare, and --index.
#include <fmt/core.h>

#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;

class SavedIndex : public Program {
 protected:
  SavedIndex() {
    run("fewest generate maze 101x101 --kind braided --seed 1 >m.txt");
    folder.write("q.txt", "1,1 99,99\n99,1 1,99\n51,51 1,1\n");
    folder.write("p.txt", "1,1\n99,1\n51,51\n");
  }

  json prepare(const std::string& flags = "", int code = 0) const {
    return ask("prepare m.txt -o m.fewest-index " + flags, code);
  }

  // The exit code, and the cost or costs in each record.
  static json answers_of(const Outcome& outcome) {
    json answers = json::array({outcome.code});
    for (const json& record : outcome.records()) answers.push_back(record.value("cost", record.value("costs", json())));
    return answers;
  }

  // Each command that takes an index must refuse this one, and name it.
  void expect_refused(const std::string& file, const std::string& flags, std::string_view code) const {
    for (const std::string& command : commands) {
      json record = ask(fmt::format("{} --index {} {}", command, file, flags), 2);
      EXPECT_EQ(record["code"], code) << command << " " << flags;
      EXPECT_EQ(record["file"], file) << command << " " << flags;
    }
  }

  const std::vector<std::string> commands{"maze m.txt", "routes m.txt q.txt", "matrix m.txt p.txt"};
};

TEST_F(SavedIndex, PrepareSaysWhatItSaved) {
  json record = prepare("--threads 2");
  EXPECT_EQ(record["status"], "complete");
  EXPECT_NE(record.at("kind"), "none");
  EXPECT_GT(record["bytes"], 0);
  EXPECT_GT(record["stats"]["setup_seconds"], 0);
  EXPECT_EQ(record["file"], "m.fewest-index");
  EXPECT_TRUE(run("fewest prepare - -o piped.fewest-index <m.txt").says("as piped.fewest-index"));
}

TEST_F(SavedIndex, PrepareNeedsOneFileOfItsOwn) {
  expect_refusal("prepare m.txt", "FILE.fewest-index");
  expect_refusal("prepare m.txt -o m.png", "must end in .fewest-index");
  expect_refusal("prepare m.txt -o a.fewest-index -o b.fewest-index", "one file");
  run("ln -s m.txt link.fewest-index");
  expect_refusal("prepare m.txt -o link.fewest-index", "overwrite the input");
  EXPECT_EQ(ask("prepare m.txt -o absent/m.fewest-index", 4)["code"], "unwritable");
}

TEST_F(SavedIndex, ABudgetThatStopsPrepareLeavesTheOldFile) {
  folder.write("m.fewest-index", "old");
  json record = prepare("--max-time 0", 3);
  EXPECT_EQ(record["status"], "time_limit");
  EXPECT_FALSE(record.contains("file"));
  EXPECT_EQ(content_of(folder.path / "m.fewest-index"), "old");
}

TEST_F(SavedIndex, IfNoKindFitsAnEmptyOneIsSavedWithAWarning) {
  const Outcome outcome = run("fewest prepare m.txt -o m.fewest-index --max-memory 1K --json");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.record()["kind"], "none");
  EXPECT_TRUE(outcome.says("m.fewest-index: warning: it is empty"));
  EXPECT_EQ(ask("maze m.txt --index m.fewest-index")["cost"], ask("maze m.txt")["cost"]);
}

TEST_F(SavedIndex, ItChangesNoCost) {
  for (const std::string rules : {"", "--diagonals cut --diagonal-cost 1.5"}) {
    prepare(rules);
    for (const std::string& command : commands) {
      const std::string line = fmt::format("fewest {} {} --prepare never --json", command, rules);
      const Outcome indexed = run(line + " --index m.fewest-index");
      EXPECT_EQ(answers_of(indexed), answers_of(run(line))) << line;
      EXPECT_EQ(indexed.code, 0) << line;
      EXPECT_EQ(indexed.err, "") << line;
      EXPECT_GT(indexed.record()["stats"]["setup_seconds"], 0) << line;
    }
  }
}

TEST_F(SavedIndex, TheRouterAnswersFromIt) {
  prepare();
  const std::string command = "maze m.txt --prepare never";
  EXPECT_NE(ask(command + " --index m.fewest-index")["algorithm"], ask(command)["algorithm"]);
}

TEST_F(SavedIndex, OneForOtherRulesOrAnotherMapIsRefused) {
  prepare();
  expect_refused("m.fewest-index", "--diagonals squeeze", "mismatch");
  expect_refused("m.fewest-index", "--radius 1", "mismatch");
  run("fewest generate maze 101x101 --kind braided --seed 2 >m.txt");
  expect_refused("m.fewest-index", "", "mismatch");
}

TEST_F(SavedIndex, OneForAnotherStepCostIsRefused) {
  run("for i in {1..40}; do echo 1273914658127391465812739146581273914658; done >w.txt");
  ask("prepare w.txt --weights --step-cost mean -o w.fewest-index");
  const std::string command = "maze w.txt --weights --from 0,0 --to 0,2 --index w.fewest-index";
  EXPECT_EQ(ask(command + " --step-cost mean")["cost"], 6);
  EXPECT_EQ(ask(command, 2)["code"], "mismatch");
}

TEST_F(SavedIndex, OneThatCannotBeReadIsRefused) {
  prepare();
  run("head -c -4 m.fewest-index >cut.fewest-index");
  expect_refused("cut.fewest-index", "", "damaged");
  expect_refused("absent.fewest-index", "", "unreadable");
  expect_refusal("maze m.txt --index q.txt", "q.txt");
  expect_refusal("maze m.txt --index -", "named file");
}

TEST_F(SavedIndex, OneThatIsTooLargeIsLeftOutWithAWarning) {
  const std::size_t bytes = prepare()["bytes"];
  for (const std::string& command : commands) {
    const std::string line = fmt::format("fewest {} --max-memory {} --threads 1 --json", command, bytes / 2 + 1);
    const Outcome outcome = run(line + " --index m.fewest-index");
    EXPECT_TRUE(outcome.says("m.fewest-index: warning: the index does not fit")) << line;
    EXPECT_EQ(answers_of(outcome), answers_of(run(line))) << line;
  }
}

TEST_F(SavedIndex, ItIsNeverOverwritten) {
  prepare();
  run("ln m.fewest-index i.png; ln m.fewest-index i.csv");
  for (const std::string command :
       {"maze m.txt -o i.png", "routes m.txt q.txt -o i.png", "matrix m.txt p.txt -o i.csv"})
    expect_refusal(command + " --index m.fewest-index", "overwrite the input");
}

TEST_F(SavedIndex, FlagsThatLeaveItNoUseAreToldOf) {
  prepare();
  expect_refusal("maze m.txt --index m.fewest-index --batch", "leave out --batch");
  expect_refusal("maze m.txt --index m.fewest-index --algorithm astar", "leave out --algorithm");
  expect_refusal("routes m.txt q.txt --index m.fewest-index --visited hashed", "leave out --visited");
  const Outcome shown = run("fewest maze m.txt --index m.fewest-index --to 1,3 -o a.trace.json");
  EXPECT_EQ(shown.code, 0);
  EXPECT_TRUE(shown.says("warning: a search whose steps are shown uses no index"));
}

}  // namespace
}  // namespace fewest::test
