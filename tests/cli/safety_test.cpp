// What a command must not harm or lose: its inputs, what -o names, the terminal, and its answer.
#include <algorithm>

#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;

class Safety : public Program {
 protected:
  void write_ros_map(const std::string& image) const {
    folder.write("m.yaml",
                 "image: " + image +
                     "\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.6\n");
  }

  // Runs fewest with its input from a pipe that stays open, and sends it a signal once it has taken `first_input`.
  // The empty lines after that are more than a pipe holds, so writing them waits for the reader.
  Outcome interrupt_while_reading(const std::string& arguments, const std::string& first_input) const {
    return run("rm -f pipe; mkfifo pipe\nfewest " + arguments + " --json <pipe &\nexec 3>pipe\nprintf '" + first_input +
               "' >&3\nyes '' | head -c 300000 >&3\nkill -TERM $!\nwait $!");
  }
};

TEST_F(Safety, NoInputIsOverwritten) {
  folder.write("image.png", "P2 3 1 255 254 254 254\n");
  write_ros_map("image.png");
  folder.write("maze.svg", "S.G\n");
  folder.write("queries.svg", "0,0 0,1\n");
  folder.write("board.svg", "1 2\n0 3\n");
  ASSERT_EQ(run("ln -s maze.svg soft.svg && ln maze.svg hard.svg && ln -s image.png linked.png &&"
                "fewest census 2x3 --checkpoint saved && ln -s saved/census.fewest-checkpoint saved.png")
                .code,
            0);
  const std::string checksums = "cksum *.* saved/*";
  const std::string before = run(checksums).out;
  for (const std::string command :
       {"maze maze.svg -o ./maze.svg", "maze maze.svg -o soft.svg", "maze soft.svg -o hard.svg",
        "maze - -o maze.svg <soft.svg", "maze /dev/stdin -o hard.svg <maze.svg",
        "maze m.yaml --from 0,0 --to 0,2 -o image.png", "field m.yaml --from 0,0 -o linked.png",
        "routes m.yaml queries.svg -o image.png", "compare maze m.yaml --from 0,0 --to 0,2 -o image.png",
        "routes maze.svg queries.svg -o queries.svg", "routes maze.svg - -o queries.svg <queries.svg",
        "puzzle board.svg -o board.svg", "puzzle -o board.svg <board.svg",
        "puzzle 1 2 3 0 --goal board.svg -o board.svg", "census 2x2 --goal board.svg -o board.svg",
        "compare puzzle 1 2 3 0 --goal board.svg -o board.svg", "census 2x3 --checkpoint saved -o saved.png"})
    expect_refusal(command, "overwrite the input");
  EXPECT_EQ(run(checksums).out, before);
}

TEST_F(Safety, AnOutputKeepsItsLinkItsPipeAndItsMode) {
  const Outcome outcome =
      run("echo old >target.svg; chmod 640 target.svg; ln -s target.svg link.svg; mkfifo pipe.svg\n"
          "timeout 60 cat pipe.svg >piped &\n"
          "fewest maze examples/maze.txt -o link.svg -o pipe.svg >log; wait\n"
          "stat -c '%F %a' target.svg; stat -c %F link.svg pipe.svg");
  EXPECT_EQ(outcome.out, "regular file 640\nsymbolic link\nfifo\n");
  EXPECT_TRUE(content_of(folder.path / "target.svg").starts_with("<svg"));
  EXPECT_EQ(content_of(folder.path / "piped"), content_of(folder.path / "target.svg"));
}

TEST_F(Safety, NoEscapeCodeIsPassedOn) {
  // $E has an escape sequence, the one-character form of another, a bell and a carriage return.
  const std::string setup = R"(E=$'x\e]0;t\xc2\x9b2J\a\ry'; cp examples/maze.txt "$E.txt"; mkdir -p "$E"; )";
  write_ros_map(R"("x\e]0;t\a.pgm")");
  for (const std::string command :
       {R"(maze "$E.txt")",
        R"(maze "absent$E")",
        R"(maze "$E.txt" --from "$E")",
        R"(maze "$E.txt" --wall "$E")",
        R"(maze "$E.txt" --format "$E")",
        R"(maze "$E.txt" --radius "$E")",
        R"(maze "$E.txt" "--$E")",
        R"("$E")",
        R"(maze "$E.txt" -o "$E")",
        R"(maze "$E.txt" -o "absent/$E.png")",
        "maze m.yaml",
        R"(routes "$E.txt" - <<<"1,1 $E")",
        R"(puzzle "1 2 3 $E")",
        R"(puzzle - --batch <<<"$E 1")",
        R"(puzzle 1 2 3 0 --goal "1$E")",
        R"(check "1 2/3 0" "$E")",
        R"(census "$E")",
        R"(census 2x2 --checkpoint "$E.txt/a")",
        R"(--version >log; FEWEST_CACHE=$E fewest tables build 2x3)",
        R"(--version >log; echo >"cache$E.fewest-table"; FEWEST_CACHE=. fewest tables verify)"}) {
    for (const std::string form : {"", " --json"}) {
      const Outcome outcome = run(setup + "fewest " + command + form);
      const std::string all = outcome.out + outcome.err;
      EXPECT_EQ(all.find_first_of("\x1B\a\r"), std::string::npos) << command << form;
      EXPECT_EQ(all.find("\xC2\x9B"), std::string::npos) << command << form;
      EXPECT_FALSE(all.empty()) << command;
      EXPECT_TRUE(form.empty() || !outcome.records().empty()) << command;
    }
  }
  EXPECT_TRUE(run(setup + R"(fewest maze "$E.txt")").says(R"(Read x\x1b]0;t)"));
  EXPECT_EQ(run(setup + R"(fewest maze "no$E" --json)").record()["file"],
            "nox\x1B]0;t\xC2\x9B"
            "2J\a\ry");
}

TEST_F(Safety, OnATerminalOnlyTheProgramsOwnCodesAppear) {
  if (run("script -qec true /dev/null").code != 0) GTEST_SKIP() << "there are no pseudo-terminals, as in a bare chroot";
  const Outcome outcome = run(R"(export E=$'\e]0;t\a'; cp examples/maze.txt "$E.txt"
      NO_COLOR= TERM=xterm script -qec 'fewest maze "$E.txt" -o "$E.svg"; fewest maze "$E.txt" --json' /dev/null)");
  EXPECT_TRUE(outcome.says(R"(writing \x1b]0;t)") && outcome.says(R"(read \x1b]0;t)")) << outcome.out;
  EXPECT_TRUE(outcome.says("\x1B[1m50 steps\x1B[0m"));
  EXPECT_FALSE(outcome.says("\x1B]"));
}

TEST_F(Safety, AFailuresRecordSaysWhereAndWhatWouldSettleIt) {
  json bad_line = ask("routes examples/maze.txt -", 2, "\n\n1,1 nonsense\n");
  EXPECT_EQ(bad_line["code"], "malformed");
  EXPECT_EQ(bad_line["file"], "standard input");
  EXPECT_EQ(bad_line["line"], 3);
  json unshown = ask("maze examples/maze.txt --algorithm jps -o a.gif", 2);
  EXPECT_EQ(unshown["remedies"], json::parse(R"([{"option":"algorithm","value":"astar"}])"));
  EXPECT_TRUE(unshown.value("message", "").ends_with("give --algorithm astar"));
  EXPECT_FALSE(unshown.contains("file") || unshown.contains("line"));
  EXPECT_EQ(ask("maze - --from 0,0 --to 1,1", 1, "1 0\n1 1\n")["remedies"][0]["option"], "wall");
}

TEST_F(Safety, ASpentSearchBudgetStillLeavesTimeToReadAndToDraw) {
  EXPECT_EQ(ask("maze examples/maze.txt --max-time 0 -o a.png", 3)["start"], json::parse("[1,1]"));
  const json best = ask("puzzle '0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1' --max-time 0.001 -o best.svg", 3);
  EXPECT_EQ(best["status"], "time_limit");
  EXPECT_TRUE(content_of(folder.path / "a.png").starts_with("\x89PNG"));
  EXPECT_TRUE(content_of(folder.path / "best.svg").ends_with("</svg>\n"));
}

TEST_F(Safety, AnOutputThatFailsDoesNotCostTheAnswer) {
  const Outcome outcome = run("echo old >a.html; ulimit -f 8; fewest maze examples/classic.txt -o a.html --json");
  EXPECT_EQ(outcome.code, 4);
  EXPECT_EQ(outcome.records().at(0)["length"], 8);
  EXPECT_EQ(outcome.records().at(1)["code"], "unwritable");
  EXPECT_EQ(content_of(folder.path / "a.html"), "old\n");
  EXPECT_EQ(folder.files().size(), 2U);
}

// Both wait on a pipe for longer than they are allowed, and they do so side by side.
TEST_F(Safety, MaxTimeEndsReadingAndDrawing) {
  const Outcome outcome =
      run("mkfifo silent slow.trace.json; exec 3<>silent\n"
          "fewest maze - --max-time 1 --json <silent >reading & reader=$!\n"
          "fewest generate maze 61x61 --seed 1 >m\n"
          "fewest maze m --max-time 1 -o slow.trace.json --json; echo $? >codes; wait $reader; echo $? >>codes");
  EXPECT_EQ(content_of(folder.path / "codes"), "3\n3\n");
  EXPECT_EQ(json::parse(content_of(folder.path / "reading"))["status"], "time_limit");
  EXPECT_EQ(outcome.records().at(0)["status"], "found");
  EXPECT_EQ(outcome.records().at(1)["status"], "time_limit");
  EXPECT_EQ(outcome.records().at(1)["file"], "slow.trace.json");
}

TEST_F(Safety, AnInterruptEndsReading) {
  for (const std::string command : {"maze -", "puzzle -", "check '1 2/3 0' -"}) {
    const Outcome outcome = interrupt_while_reading(command, "");
    EXPECT_EQ(outcome.code, 130) << command;
    EXPECT_EQ(outcome.record()["status"], "cancelled") << command;
  }
  for (const auto& [command, line] :
       {std::pair{"routes examples/classic.txt -", "0,0 4,4"}, {"puzzle - --batch", "1 2 0 3"}}) {
    const Outcome outcome = interrupt_while_reading(command, line);
    EXPECT_EQ(outcome.code, 130) << command;
    EXPECT_EQ(outcome.record()["status"], "found") << command;
  }
}

TEST_F(Safety, AnInterruptEndsDrawingAndKeepsTheAnswer) {
  const Outcome outcome =
      run("fewest generate maze 61x61 --seed 1 >m; mkfifo slow.trace.json\n"
          "fewest maze m -o slow.trace.json -o later.png --json &\n"
          "exec 3<slow.trace.json; kill -TERM $!; cat <&3 >/dev/null; wait $!");
  EXPECT_EQ(outcome.code, 130);
  EXPECT_EQ(outcome.records().at(0)["status"], "found");
  EXPECT_EQ(outcome.records().at(1)["status"], "cancelled");
  EXPECT_FALSE(std::filesystem::exists(folder.path / "later.png"));
}

TEST_F(Safety, RoutesAreAnsweredBeforeTheQueriesEnd) {
  EXPECT_EQ(run("coproc fewest routes examples/classic.txt - --print length\n"
                "echo 0,0 4,4 >&${COPROC[1]}\nread -t 60 line <&${COPROC[0]}\necho $line")
                .out,
            "8\n");
}

}  // namespace
}  // namespace fewest::test
