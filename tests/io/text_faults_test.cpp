// Each way in which a text could be misread, with the right map or the right refusal.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include <fewest/io.hpp>

#include "io/drawn.hpp"
#include "io/refusals.hpp"

namespace fewest::test {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

grid::Reading read_as_m(const std::string& content, const grid::ReadOptions& options = {}) {
  return io::read_map(io::Input::text(content, "m"), options);
}

void expect_drawings(const Pairs& cases, const grid::ReadOptions& options = {}) {
  for (const auto& [content, want] : cases) EXPECT_EQ(drawn(content, options), want) << content;
}

// It is refused either as it is read, or when its ends are asked for.
void expect_refusals(const Pairs& cases, const grid::ReadOptions& options = {}) {
  for (const auto& one : cases) {
    SCOPED_TRACE(one.first);
    EXPECT_EQ(refusal_data([&] {
                const grid::Reading reading = read_as_m(one.first, options);
                const io::Coordinates coordinates(reading);
                io::starts_of(coordinates);
                io::goals_of(coordinates);
              }),
              one.second);
  }
}

std::vector<double> first_row_of_weights(const std::string& content, grid::ReadOptions options = {}) {
  options.weights = true;
  const grid::Map map = grid::parse(content, options).map;
  std::vector<double> row(map.cols());
  for (int col = 0; col < map.cols(); ++col) row[col] = map.is_open({0, col}) ? map.weight({0, col}) : 0;
  return row;
}

std::vector<std::string> batch_of(const std::string& content) {
  std::vector<std::string> mazes;
  for (io::MapReader reader(io::Input::text(content, "m")); const auto entry = reader.next();)
    mazes.push_back(entry->error ? data_of(*entry->error) : drawing_of(*entry->reading));
  return mazes;
}

TEST(TextFaults, ALineWithTheShapeOfARowIsARow) {
  expect_drawings({{"X,X,X\n,,\nX,X,X\n", "###/S.G/###/"},
                   {"=S===\n=   =\n===E=\n", "#S###/#...#/###G#/"},
                   {" -- --\n|S |E |\n\n|     |\n -- --\n", "#####/#S#G#/#.#.#/#...#/#####/"},
                   {"xxxxx\nxSoEx\nxxxxx\n", "#####/#S.G#/#####/"},
                   {"#S# #\n     \n# #G#\n", "#S#.#/...../#.#G#/"},
                   {"*****\n  * *\n* * *\n* * *\n* * *\n*    \n*****\n", "#####/S.#.#/#.#.#/#.#.#/#.#.#/#...G/#####/"},
                   {"o--o--o\n|S |E |\no  o  o\n|     |\no--o--o\n", "#####/#S#G#/#.#.#/#...#/#####/"},
                   {"WWWWW\nS....\n.....\n....G\n", "#####/S..../...../....G/"},
                   {"True,True,True\nFalse,False,False\nFalse,False,False\nFalse,False,False\n", "###/.../.../.../"},
                   {"1 1 1\n0.0 0.0 1.0\n1.0 0.0 0.0\n1.0 1.0 1.0\n", "###/S.#/#.G/###/"}});
  expect_drawings({{"rock,rock,rock\ngrass,rock,grass\ngrass,grass,grass\n", "###/.#./.../"},
                   {"ice,ice,ice\ngrass,grass,grass\ngrass,grass,grass\ngrass,rock,grass\n", "S../.../.../.#G/"}},
                  {.wall = "rock"});
  using Row = std::vector<double>;
  EXPECT_EQ(first_row_of_weights(",,\n1,2,1\n1,1,1\n", {.wall = " "}), (Row{0, 0, 0}));
  EXPECT_EQ(first_row_of_weights("inf,inf,inf\n1,9,1\n1,1,1\n"), (Row{0, 0, 0}));
  EXPECT_EQ(first_row_of_weights("2 3 4\n1.5 2.5 1.5\n1.5 1.5 1.5\n2.5 1.5 1.5\n"), (Row{2, 3, 4}));
  EXPECT_EQ(first_row_of_weights("1 2 3\n4 5 6\n7 8 9\n"), (Row{1, 2, 3}));
  EXPECT_EQ(first_row_of_weights("[[np.inf, -inf, float('inf'), 2],\n [1, 1, 1, 1],\n [1, 1, 1, 1]]"),
            (Row{0, 0, 0, 2}));
}

TEST(TextFaults, BannersFootersAndHeadingsAreSetAsideAndReported) {
  const std::string maze = "#####\n#S.G#\n#...#\n#####\n";
  for (const std::string& content :
       {"------ one ------\n" + maze + "-----------------\nresult: 10\n", "############\n" + maze,
        "#####\nLevel\n\n" + maze, "01234\n" + maze, std::string("  01234\n0 #####\n1 #S.G#\n2 #...#\n3 #####\n")}) {
    EXPECT_EQ(drawn(content), "#####/#S.G#/#...#/#####/") << content;
    EXPECT_NE(grid::parse(content).description.find("set aside"), std::string::npos) << content;
  }
  for (const std::string content :
       {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,1,0\n\"3\",0,0,0\n", "V1,V2,V3\n0,1,0\n0,1,0\n0,0,0\n",
        "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    1    0\n[3,]    0    0    0\n",
        "   0  1  2\n0  0  1  0\n1  0  1  0\n2  0  0  0\n", "A\tB\tC\n0\t1\t0\n0\t1\t0\n0\t0\t0\n",
        "Garden\n,A,B,C\nr1,0,1,0\nr2,0,1,0\nr3,0,0,0\n", "row,c1,c2,c3\nr1,0,1,0\nr2,0,1,0\nr3,0,0,0\n",
        "3,3,\n0,1,0\n0,1,0\n0,0,0\n", "| A | B | C |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 1 | 0 |\n| 0 | 0 | 0 |\n"})
    EXPECT_EQ(drawn(content), "S#./.#./..G/") << content;
  EXPECT_EQ(first_row_of_weights("0,1,2,3,4\n7,6,2,4,7\n5,1,9,9,4\n"), (std::vector<double>{7, 6, 2, 4, 7}));
}

TEST(TextFaults, ALineThatMayBeARowIsRefusedAndTheAdviceWorks) {
  const std::string ruled = "-----\n#S..#\n#.#.#\n#..G#\n";
  expect_refusals({{ruled, "ambiguous m:1 format=chars"},
                   {"#####  the top wall\n#S..#\n#..G#\n#####\n", "ambiguous m:1"},
                   {"# 1\n#####\n#S  #\n# # #\n#  E#\n#####\n", "ambiguous m:1"},
                   {"#####\n#S\t#\n#  E#\n#####\n", "ambiguous m:2 format=chars"},
                   {"0,1,2\n0,1,0\n0,1,0\n0,0,0\n", "ambiguous m:1 format=table"},
                   {"#####\n#S..#\n#.. .#\n#..G#\n#####\n", "malformed m:3"},
                   {"[[0,1,0],\n [0,1+0,0],\n [0,0,0],\n [0,1,0],\n [0,0,0]]", "malformed m:3"}});
  EXPECT_EQ(drawn(ruled, {.wall = "#-", .format = "chars"}), "#####/#S..#/#.#.#/#..G#/");
  EXPECT_EQ(grid::parse("0,1,2\n0,1,0\n0,1,0\n0,0,0\n", {.format = "table"}).map.rows(), 4);
  expect_refusals({{"1 2 3 4\n5 6 7 8\n9 1 2 3\n4 5\n", "malformed m:4"}}, {.weights = true});
}

TEST(TextFaults, WallsAreWholeValues) {
  expect_drawings({{"2,255,5\n5,2,5\n", "S#./..G/"}}, {.wall = "255"});
  expect_drawings({{"0,255,0\ninf,0,0\n", "S#./#.G/"}}, {.wall = "255"});
  expect_drawings({{"1,-1,1\n1,1,1\n", "S#./..G/"}}, {.wall = "-1"});
  expect_drawings({{"3,54,83\n4,53,84\n", "S##/..G/"}}, {.wall = "54-83"});
  expect_drawings({{"1 nan 7\n7 1 1\n", "S#./..G/"}}, {.wall = "nan"});
  expect_drawings({{"0.0 1.0 0.0\n0.0 0.0 0.0\n", "S#./..G/"}}, {.wall = "1"});
  expect_drawings({{"#####\n#S x#\n#x G#\n#####\n", "#####/#S.##/##.G#/#####/"}}, {.wall = "[#x]"});
}

TEST(TextFaults, ABorderOfFloorIsNotTakenForTheWallUnsaid) {
  const std::string inside = "0 100 100 0\n0 100 0 0\n0 0 0 0\n";
  EXPECT_EQ(data_of(read_as_m("0 0 0 0\n" + inside).diagnostics.at(0)), "ambiguous m wall=100");
  expect_refusals({{"0 100 100 100\n" + inside, "ambiguous m wall=100 wall=0"}});
}

TEST(TextFaults, ACommaInANumberIsNeverMisreadUnsaid) {
  using Row = std::vector<double>;
  EXPECT_EQ(first_row_of_weights("1,\"1,200\",2\n1,1,1\n"), (Row{1, 1200, 2}));
  EXPECT_EQ(first_row_of_weights("1\t1,200\t2\n1\t1,200,000\t1\n"), (Row{1, 1200, 2}));
  EXPECT_EQ(first_row_of_weights("1,\"1,250\",2\n1,\"1,5\",1\n"), (Row{1, 1.25, 2}));
  EXPECT_EQ(first_row_of_weights("1;1,250;2\n1;1;1\n"), (Row{1, 1.25, 2}));
  for (const char* const content :
       {"1,\"1,200\",2\n1,1,1\n", "1;1,250;2\n1;1;1\n", "1;1.250;2\n1;1;1\n", "1 0 1\n1 1 1\n"})
    EXPECT_EQ(grid::parse(content, {.weights = true}).diagnostics.size(), 1U) << content;
  expect_refusals({{"1\t1,200\t2\n1\t1\t1\n", "ambiguous m:1"}, {"1;1,5;2\n1;1.200;1\n", "malformed m:2"}},
                  {.weights = true});
}

TEST(TextFaults, RealEndsAreNeverPassedOverForCorners) {
  const std::string grid = "0 0 0 0\n0 1 0 1\n0 0 0 0\n";
  expect_drawings(
      {{"%%%%%\n%P%.%\n%   %\n%%%%%\n", "#####/#S#G#/#...#/#####/"},
       {"0,0,0,0\n0,2,1,3\n0,0,0,0\n", "..../.S#G/..../"},
       {"..#..\nR.#..\n..#C.\n", "..#../S.#../..#G./"},
       {"   S\n### #\n#   #\n# ###\n E\n", "...S./###.#/#...#/#.###/.G.../"},
       {"4 4\n0 3 3 0\n0 1 0 0\n0 1 0 0\n0 0 0 0\n0 1 1 0\n", ".#.S/.#../..../G##./"},
       {"Start: 0 3\nGoal: 2 1\n" + grid, "...S/.#.#/.G../"},
       {R"({"start": {"x": 2, "y": 0}, "goal": {"x": 0, "y": 1}, "maze": [[0,0,0],[0,1,0],[0,0,0]]})", "..S/G#./.../"},
       {"maze = [[0,0,0,0],[0,1,0,1],[0,0,0,0]]\nstart = (3, 0)\nend = (0, 2)\n", "...S/.#.#/G.../"}});
  expect_refusals(
      {{"maze = [[0,1,0],[0,1,0],[0,0,0]]\nstart = (0, 0)\nend = (0, 2)\n", "missing_ends m:2 from=0,0 to=0,2 xy"},
       {"..#..\nq.#..\n..#k.\n", "missing_ends m from=k to=q"},
       {"3 4\nOOXO\nXOXO\nXOOO\n1 1 3 2\n1 4 3 3\n0 0 0 0\n", "missing_ends m:5 from=ROW,COL to=ROW,COL"},
       {"3 4\n" + grid + "2\n0 0 2 3\n0 2 2 0\n", "missing_ends m:5 from=ROW,COL to=ROW,COL"},
       {"..#..\n1.#..\n..#2.\n", "missing_ends m from=1 to=2"},
       {"maze = [[1,0,0],[1,0,0],[1,1,1]]\nstart = (1, 0)\nend = (2, 2)\n",
        "missing_ends m:2 wall=0 from=ROW,COL to=ROW,COL"},
       {"0 0 0 0\n0 1 2 1\n0 0 0 0\n", "missing_ends m to=ROW,COL to=2"},
       {grid + "2 2\n", "missing_ends m:4 from=ROW,COL to=ROW,COL"}});
}

TEST(TextFaults, MarksOutsideADrawingOfRoomsBelongToTheNearestRoom) {
  const std::string want = "#####/#G#S#/#.#.#/#...#/#####/";
  expect_drawings({{"    S\n+--+  +\n   |  |\n+  +  +\n|     |\n+--+--+\n", want},
                   {"  +--+--+\nE    |    S\n  +  +  +\n  |     |\n  +--+--+\n", want}});
}

TEST(TextFaults, SeveralMazesAreRefusedWithoutABatch) {
  const std::string one = "S..#\n##.#\nE..#\n";
  const std::string two = "S...\n###.\nE...\n";
  const std::vector<std::string> both{"S..#/##.#/G..#/", "S.../###./G.../"};
  for (const std::string& content : {one + "\n" + two, "2\n3 4\n" + one + "3 4\n" + two,
                                     "3 4\n" + one + "3 4\n" + two + "0 0\n", "Maze 1\n" + one + "Maze 2\n" + two,
                                     std::string("a = ['S..#', '##.#', 'E..#']\nb = ['S...', '###.', 'E...']\n")}) {
    EXPECT_EQ(batch_of(content), both) << content;
    EXPECT_EQ(refusal_of([&] { read_as_m(content); }).remedies.at(0).option, "batch") << content;
  }
  EXPECT_EQ(batch_of(one + "----\n" + two), both);
  const std::string walled = "####\n#SE#\n####\n";
  EXPECT_EQ(read_as_m(walled + walled).diagnostics.size(), 1U);
  EXPECT_EQ(batch_of(one), std::vector{both[0]});
  EXPECT_EQ(batch_of("3 4\nS..#\n##.#\n3 4\n" + two), (std::vector<std::string>{"malformed m:1", both[1]}));
  EXPECT_EQ(batch_of("2 3\n0 0 0\n0 1 0\n0 2 1 0\n2 3\n0 1 0\n0 0 0\n1 2 0 0\n0 0\n"),
            (std::vector<std::string>{"..S/G#./", "G#./..S/"}));
}

TEST(TextFaults, AStrayEmptyLineIsHarmless) {
  const std::string maze = "#####\n#S..#\n###.#\n#...#\n#.###\n#..G#\n#####\n";
  for (std::size_t at = 6; at < maze.size(); at += 6) {
    const std::string content = std::string(maze).insert(at, "\n");
    EXPECT_EQ(drawn(content), replaced(maze, "\n", "/"));
    EXPECT_EQ(batch_of(content), std::vector{replaced(maze, "\n", "/")});
  }
}

TEST(TextFaults, FloorsAndListsAreRefusedByName) {
  for (const std::string content : {"2 2 4\nS...\n###.\n\n####\nE...\n", "Floor 1\nS..\n##.\nFloor 2\n##.\nE..\n",
                                    "[[[0,1,0],[0,1,0],[0,0,0]],[[0,1,0],[0,1,0],[0,0,0]]]"})
    EXPECT_NE(drawn(content).find("floors"), std::string::npos) << drawn(content);
  for (const std::string content :
       {"cell,E,W,N,S\n\"(1, 1)\",0,0,0,1\n\"(2, 1)\",1,0,1,0\n\"(1, 2)\",0,0,0,1\n", "1,0\n1,1\n1,2\n3,4\n3,3\n3,2\n",
        "(0,1)\n(1,1)\n(2,1)\n(3,4)\n", "1 2\n2 3\n3 1\n",
        "town,x,y\nAyr,1.5,2\nEly,3,4.5\nRye,2,7\nno data for this one\nDeal,8,1\nLooe,6,2.5\n",
        "from,to,cost\n0,1,1\n1,0,1\n", "A B 4\nB C 2\nC D 7\nA D 9\n", "0 1\n0 2\n1 3\n2 3\n3 4\n",
        "{\n \"maps\": [\n  {\"file\": \"a.tmx\"}\n ],\n \"type\": \"world\"\n}\n", "3\n-1\n-1\n12\n7\n-1\n40\n2\n",
        "This is a letter about a maze.\nIt has no maze in it at all.\nNor has this line.\n"})
    EXPECT_NE(drawn(content).find("not recognised as a grid"), std::string::npos) << content << drawn(content);
}

TEST(TextFaults, ASizeThatCouldBeARowOfWeightsGetsAWarning) {
  const grid::Reading doubted = grid::parse("1 2\n3 4\n", {.weights = true});
  EXPECT_EQ(doubted.map.rows(), 1);
  EXPECT_EQ(data_of(doubted.diagnostics.at(0)), "ambiguous :1");
  const grid::Reading settled = grid::parse("1.0 2.0\n3 4\n", {.weights = true});
  EXPECT_TRUE(settled.map.rows() == 2 && settled.diagnostics.empty());
  EXPECT_TRUE(grid::parse("1 3\n3 4 5\n", {.weights = true}).diagnostics.empty());
}

TEST(TextFaults, WordsForCellsMeanTheSameAmongWeights) {
  const grid::Reading reading = grid::parse("start,Blocked,2\nfloor,obstacle,3\n4,free,exit\n", {.weights = true});
  EXPECT_EQ(drawing_of(reading), "S#./.#./..G/");
  EXPECT_EQ(reading.map.weight({1, 0}), 1);
}

TEST(TextFaults, ASmallArrayIsFoundInAProgramByItsName) {
  EXPECT_EQ(drawn("# The maze\nimport sys\n\nmaze = [[0, 1],\n [0, 0]]\nprint(maze)\nsolve(maze, sys.stdout)\n"),
            "S#/.G/");
}

TEST(TextFaults, TheCommonestSymbolBesideNamedWallsIsNoMark) {
  EXPECT_TRUE(grid::parse("1 0 0\n1 1 1\n", {.wall = "0"}).marks.empty());
}

}  // namespace
}  // namespace fewest::test
