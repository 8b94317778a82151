#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include <fewest/io.hpp>

#include "io/drawn.hpp"
#include "io/refusals.hpp"

namespace fewest::test {
namespace {

using namespace std::string_literals;

// The same file, as other programs save it.
void expect_reading(const std::string& content, const std::string& want) {
  EXPECT_EQ(drawn(content), want) << content;
  for (const std::string& other : {replaced(content, "\n", "\r\n"), replaced(content, "\n", "\r"),
                                   "\xEF\xBB\xBF" + content, "\n" + content + "\n\n"})
    EXPECT_EQ(drawn(other), want) << other;
  if (std::ranges::any_of(content, [](char c) { return (c & 0x80) != 0; })) return;
  std::string wide = "\xFF\xFE";
  for (const char c : content) wide += {c, '\0'};
  EXPECT_EQ(drawn(wide), want) << content;
}

TEST(MazeText, NumbersWithAnythingBetweenThem) {
  const std::string spaced = "0 1 0 0\n0 0 0 1\n1 1 0 0\n";
  for (const std::string gap : {" ", "", ",", ", ", ";", "\t", "  ", " | ", "，"})
    expect_reading(replaced(spaced, " ", gap), "S#../...#/##.G/");
  for (const std::string& content :
       {"Exercise 3\n\n" + spaced, "\xC3\xD4\xB9\xAC\xD2\xBB\n" + spaced, "3 4\n" + spaced, "4 3\n" + spaced,
        "1\n3 4\n" + spaced + "0 0\n", "# my maze\n" + spaced + "1 is a wall\n", replaced(spaced, "\n", "\n\n"),
        replaced(replaced(spaced, "0", "0.0e+00"), "1", "1.0e+00"), "0,1,0,0,\n0,0,0,1,\n1,1,0,0,\n,,,,\n"s,
        ",X,,\n,,,X\nX,X,,\n"s, ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,1,0,0\n"s,
        "\"0\",\"1\",\"0\",\"0\"\n\"0\",\"0\",\"0\",\"1\"\n\"1\",\"1\",\"0\",\"0\"\n"s,
        "０１００\n０００１\n１１００\n"s, "0 -1 0 0\n0 0 0 -1\n-1 -1 0 0\n"s})
    expect_reading(content, "S#../...#/##.G/");
}

TEST(MazeText, ArraysInPrograms) {
  for (const std::string content :
       {"[[0,1,0,0],[0,0,0,1],[1,1,0,0]]", "[[0 1 0 0]\n [0 0 0 1]\n [1 1 0 0]]\n",
        "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 1, 0, 0]\n",
        "array([[0., 1., 0., 0.],\n [0., 0., 0., 1.],\n [1., 1., 0., 0.]], dtype=float32)\n",
        "m = [0 1 0 0; 0 0 0 1; 1 1 0 0];\n", "int m[3][4] = {0,1,0,0, 0,0,0,1, 1,1,0,0};\n",
        "int m[] = {  // 1 = wall\n0,1,0,0,\n0,0,0,1,\n1,1,0,0\n};\n",
        "#include <stdio.h>\nint main() {\n int d[2] = {0, 1};\n int m[R][C] = {{0,1,0,0}, /* 2 */ {0,0,0,1}, "
        "{1,1,0,0}};\n return 0;\n}\n",
        "maze = [\n  [False, True, False, False],  # it's the top\n  [False, False, False, True],\n  [True, True, "
        "False, False],\n]\n",
        R"({"name": "one", "maze": [["S","#"," "," "],[" "," "," ","#"],["#","#"," ","E"]]})",
        "rows = [\n 'S#..',\n '...#',\n '##.G',\n]\n"})
    expect_reading(content, "S#../...#/##.G/");
}

TEST(MazeText, WhatElseAProgramOrAContestHoldsIsNotMistakenForTheMaze) {
  expect_reading(
      "int maze[3][3] = {{0,1,0},{0,1,0},{0,0,0}};\nint visited[4][4] = {{0,0,0,0},{0,0,0,0},{0,0,0,0},{0,0,0,0}};\n",
      "S#./.#./..G/");
  EXPECT_NE(drawn("2\n3 4\nS..#\n.#..\n...E\n4 4\nS...\n###.\nE...\n....\n").find("another maze begins here"),
            std::string::npos);
}

TEST(MazeText, TheWallIsInferredFromTheFile) {
  const std::string pattern = "WWWWWW\nWS_W_W\nW__W_W\nW___GW\nWWWWWW\n";
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"#", " "}, {"#", "."}, {"#", "*"}, {"*", " "},   {"*", "."},   {"0", " "}, {"1", "0"}, {"X", "O"},
      {"o", " "}, {"#", "1"}, {"█", "░"}, {"⬛", "⬜"}, {"⬜", "⬛"}, {"k", "m"}, {"B", "."}, {"\xDB", " "}};
  for (const auto& [wall, floor] : pairs)
    expect_reading(replaced(replaced(pattern, "W", wall), "_", floor), "######/#S.#.#/#..#.#/#...G#/######/");
  expect_reading(replaced(replaced(replaced(replaced(pattern, "W", "██"), "_", "  "), "S", "S "), "G", "G "),
                 "######/#S.#.#/#..#.#/#...G#/######/");
  EXPECT_EQ(drawn("1 0\n1 1\n", {.wall = "0"}), "S#/.G/");
  EXPECT_EQ(drawn("km\nkk\n", {.open = "k"}), "S#/.G/");
  EXPECT_EQ(drawn("7,255\n7,7\n", {.wall = "255"}), "S#/.G/");
}

TEST(MazeText, EndsComeFromMarksHeadersCornersOrGaps) {
  expect_reading("  #####\n  #a.b#\n  #####\n", "#####/#S.G#/#####/");
  expect_reading("#####\n    #\n# #\n#####\n", "#####/S...#/#.#.G/#####/");
  expect_reading("#.###\n....#\n#...#\n###.#\n", "#S###/....#/#...#/###G#/");
  expect_reading("#####\n#S...\n#####\n", "#####/#S..G/#####/");
  expect_reading("4 2\n1 0\n3 1\n1 0 0 1\n1 1 0 0\n", "#S.#/##.G/");
  expect_reading("2 5\n1 1 0 0 1\n1 1 1 0 0\n1 3 2 5\n", "##S.#/###.G/");
}

TEST(MazeText, DrawingsOfRooms) {
  const std::string want = "#######/#S..#.#/###.#.#/#....G#/#######/";
  for (const std::string content :
       {"+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+\n",
        "o---o---o---o\n| S     |   |\no---o   o   o\n|         G |\no---o---o---o\n",
        " -- -- -- \n|     |  |\n --\n|        |\n -- -- --\n", "+ +-+-+\n|   | |\n+-+ + +\n|     |\n+-+-+ +\n",
        "┌───┬─┐\n    │ │\n├─╴ ╵ ╵\n│\n└─────┘\n", " _ _ _\n|_  | |\n|_ _ _|\n", "┌───┬─┐\n├─╴ ╵ │\n└─────┘\n"})
    expect_reading(content, want);
  EXPECT_TRUE(grid::parse("+-+-+\n|S G|\n+-+-+\n").in_rooms);
  EXPECT_EQ(drawn("+-+-+\n|S G|\n+-+-+\n", {.format = "chars"}), "#####/#S.G#/#####/");
}

TEST(MazeText, NumPyFiles) {
  const auto npy = [](const std::string& type, const std::string& order, const std::string& data) {
    const std::string header = "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': (2, 3), }";
    return "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' + header + data;
  };
  EXPECT_EQ(drawn(npy("|b1", "False", "\0\0\1\1\0\0"s)), "S.#/#.G/");
  EXPECT_EQ(drawn(npy("|u1", "True", "\0\1\0\0\1\0"s)), "S.#/#.G/");
  EXPECT_EQ(drawn(npy(">i2", "False", "\0\0\0\0\xFF\xFF\xFF\xFF\0\0\0\0"s)), "S.#/#.G/");
  EXPECT_EQ(drawn(npy("<f2", "False", "\0\0\0\0\0\x3C\0\x3C\0\0\0\0"s)), "S.#/#.G/");
  EXPECT_NE(drawn(npy("|b1", "False", "\0\0\1"s)).find("cut short"), std::string::npos);
  EXPECT_NE(drawn(npy("<c16", "False", "")).find("<c16"), std::string::npos);
}

TEST(MazeText, ARefusalHasACodeALineAndItsRemedies) {
  struct Case {
    std::string content;
    std::string data;
    std::string in_cause;
    grid::ReadOptions options{};
  };
  const std::vector<Case> cases{
      {"", "malformed m", "empty"},
      {"0 1 0 0\n0 1 0 0\n0 0 0 0\n0 1\n", "malformed m:4", "2 cells"},
      {"0 1 0\n0 1 0 0\n0 0 0 0\n0 0 0 0\n", "malformed m:1", "3 cells"},
      {"01001\n01001\n00000\n010", "malformed m:4", "3 cells"},
      {"5 4\n0 1 0 0\n0 0 0 0\n", "malformed m:1", "header"},
      {"4 3\n0 0 9 9\n.#.\n...\n.#.\n...\n", "outside_map m:1", "ends"},
      {"[[0,1,0,0],[0,0,0,1],[1,1,0,0],[0,", "malformed m:1", "cut short"},
      {"[[0 1 0 ... 0 0 1]\n [0 1 0 ... 0 0 1]]", "malformed m:1", "..."},
      {"\n[0, 1, 0, 0, 1, 0]", "ambiguous m:2", "flat"},
      {std::string(100, '['), "too_large m:1", "nested"},
      {"kmk\nmkm\nkkm\n", "ambiguous m wall=k wall=m", "could be the wall"},
      {"123456\n654321\n123456\n654321\n123456\n", "ambiguous m weights wall=1 wall=6", "could be the wall"},
      {"+-+-+\n| | |\n+-+ +\n|   |\n", "malformed m:4", "cut short"},
      {"type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "malformed m:6", "3 rows"},
      {"type octile\nheight 99999\nwidth 99999\nmap\n", "too_large m:3", "limit"},
      {"type octile\nheight 1\nwidth 2\nmap\n.?\n", "malformed m:5 wall=? open=?", "'?'"},
      {"\xFF\xFE\x30\0\x31"s, "malformed m", "cut short"},
      {"\1\2\0\0\0\3\4\5"s, "unsupported m", "not text"},
      {"PK\3\4", "unsupported m", "zip"},
      {"%PDF-1.4", "unsupported m", "PDF"},
      {"\x93NUMPY\1", "damaged m", "cut short"},
      {"P5 9 9 255 ab", "damaged m", "cut short"},
      {"1 2 3\n4 ? 6\n", "malformed m:2 wall=? open=?", "'?'", {.weights = true}},
      {"1 2 3\n4 1e200 6\n", "malformed m:2 wall=1e+200", "weight", {.weights = true}},
      {"P1 2 1 0 1", "invalid_argument m open=dark open=light", "tones", {.open = "0"}},
      {"0 1\n0 0\n", "invalid_argument format", "'csv'", {.format = "csv"}},
      {"0 1\n0 0\n", "malformed m -format", "rooms", {.format = "rooms"}},
      {"0 1\n0 0\n", "malformed m -format", "array", {.format = "literal"}},
      {"0 1\n0 0\n", "malformed m -format", ".npy", {.format = "npy"}},
      {"0 1\n0 0\n", "malformed m -format", "picture", {.format = "pixels"}}};
  for (const Case& bad : cases) {
    SCOPED_TRACE(bad.content);
    const Diagnostic fault = refusal_of([&] { io::read_map(io::Input::text(bad.content, "m"), bad.options); });
    EXPECT_EQ(data_of(fault), bad.data);
    EXPECT_NE(fault.cause.find(bad.in_cause), std::string::npos) << fault.cause;
  }
}

TEST(MazeText, AWarningIsDataAndText) {
  const std::string zeros = "0000000\n";
  const std::string ones = "0111110\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"int m[4][3] = {{0,1,0},{0,1,0},{0,0,0}};", "mismatch m"},
      {"3 3\n0 1 2 2\n0 0 0\n0 1 0\n0 0 0\n", "ambiguous m from=ROW,COL to=ROW,COL"},
      {zeros + ones + ones + ones + ones + ones + zeros, "ambiguous m wall=0"},
      {"S.#.\n.$..\n#..G\n", "ambiguous m from=$ to=$ wall"},
      {"..#.\n....\n\n#...\n.#..\n", "ambiguous m:3 batch"}};
  for (const auto& [content, data] : cases) {
    const grid::Reading reading = io::read_map(io::Input::text(content, "m"));
    ASSERT_EQ(reading.diagnostics.size(), 1U) << content;
    Diagnostic warning = reading.diagnostics.front();
    EXPECT_EQ(data_of(warning), data);
    warning.file.clear();
    EXPECT_EQ(reading.warnings, std::vector{to_string(warning)});
  }
}

TEST(MazeText, ATinyArrayWithMuchTextAfterItIsNoDrawing) {
  const grid::Reading reading = grid::parse(
      "walls = [\n  [0, 0, 0],\n  [0, 1, 1],\n]\nstart = (row = 1, col = 0)\ngoal = (row = 0, col = "
      "2)\nprint(walls)\n");
  EXPECT_EQ(std::pair(reading.map.rows(), reading.map.cols()), std::pair(2, 3));
  EXPECT_EQ(reading.goals, (std::vector<grid::Cell>{{0, 2}}));
}

}  // namespace
}  // namespace fewest::test
