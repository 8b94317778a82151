#include <gtest/gtest.h>

#include <string>
#include <tuple>

#include <fewest/io.hpp>

#include "io/refusals.hpp"

namespace fewest::test {
namespace {

using io::Input;

TEST(BoardText, EveryWayOfWritingABoard) {
  const tiles::Board want({3, 3}, {8, 6, 2, 4, 0, 1, 3, 7, 5});
  for (const std::string text :
       {"8 6 2 4 0 1 3 7 5",
        "862401375",
        "862/401/375",
        "8-6-2-4-0-1-3-7-5",
        "8-6-2\n4-_-1\n3-7-5\n",
        "8-6-2-4-x-1-3-7-5",
        "8 - 6 - 2\n4 - _ - 1\n3 - 7 - 5\n",
        "8 - 6 - 2/4 - - - 1/3 - 7 - 5",
        "8 6 2/4 - 1/3 7 5",
        "8624-1375",
        "[[8, 6, 2], [4, None, 1], [3, 7, 5]]",
        "{8,6,2,4,,1,3,7,5}",
        "8 6 2; 4 x 1; 3 7 5",
        "8 6 2|4 _ 1|3 7 5",
        "8624_1375",
        "8 6 2 4 9 1 3 7 5",
        "8 6 2 4 -1 1 3 7 5",
        "8 6 2\n4   1\n3 7 5\n",
        "8\t6\t2\n4\t\t1\n3\t7\t5\n",
        "8,6,2,\n4,0,1,\n3,7,5,\n",
        "3\r\n 8 6 2\r\n 4 0 1\r\n 3 7 5\r\n",
        "3 3\n8 6 2 4 0 1 3 7 5",
        "1\n862401375\n",
        "3\n8\n6\n2\n4\n0\n1\n3\n7\n5\n",
        "Start state:\n8 6 2\n4 * 1\n3 7 5\n",
        "board = (8, 6, 2, 4, 0, 1, 3, 7, 5)  # hard",
        "┌───┬───┬───┐\n│ 8 │ 6 │ 2 │\n├───┼───┼───┤\n│ 4 │   │ 1 │\n│ 3 │ 7 │ 5 │\n└───┴───┴───┘\n",
        "８，６，２，４，０，１，３，７，５",
        "8.0e+00 6.0e+00 2.0e+00\n4.0e+00 0.0e+00 1.0e+00\n3.0e+00 7.0e+00 5.0e+00\n"}) {
    EXPECT_EQ(tiles::Board::parse(text), want) << text;
  }
  EXPECT_EQ(tiles::Board::parse("1 2 3 4 5 6 7 8"), tiles::Board({3, 3}));
  EXPECT_EQ(tiles::Board::parse("123/-46/758"), tiles::Board::parse("1 2 3/0 4 6/7 5 8"));
  EXPECT_EQ(tiles::Board::parse("-12345678"), tiles::Board({3, 3}, tiles::Goal::first));
  EXPECT_EQ(tiles::Board::parse("1 2 3\n4 5\n"), tiles::Board({2, 3}));
  EXPECT_EQ(tiles::Board::parse("123456789ABCDEF0"), tiles::Board({4, 4}));
  EXPECT_EQ(tiles::parse("1 2 3 4 5 0", {.size = tiles::Shape{3, 2}}).boards.at(0), tiles::Board({3, 2}));
  for (const std::string text : {"1 2\n0 3\n\n1 2\n3 0\n", "1 2 0 3\n1 2 3 0\n", "1 2 0 3 1 2 3 0", "1 2 - 3 1 2 3 -"})
    EXPECT_EQ(tiles::parse(text).boards.at(1), tiles::Board({2, 2}));
}

TEST(BoardText, FaultsHaveACodeALineAndARemedy) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"", "malformed b", "empty"},
      {"1 2 3/4 5 5/7 8 0", "malformed b:1", "tile 5 is repeated, and tile 6 is missing"},
      {"Start\n1 2 3/4 5 6/7 88 0", "malformed b:2", "88"},
      {"1 2 3 4 5 0", "ambiguous b:1 size=RxC", "square"},
      {"1 2\n3 q\n", "malformed b:2", "'q'"},
      {"1 2 3 0\n1 2 0 3\n1 0 2 3\n", "ambiguous b:1 batch", "more than two"},
      {"1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 7 0\n", "malformed b:1", "second board"},
      {std::string(30'000, ',') + "1", "too_large b:1", "limit"}};
  for (const auto& [text, data, cause] : cases) {
    const Diagnostic fault = refusal_of([input = Input::text(text, "b")] { io::read_board(input); });
    EXPECT_EQ(data_of(fault), data) << text;
    EXPECT_NE(fault.cause.find(cause), std::string::npos) << fault.cause;
  }
  EXPECT_EQ(refusal_data([] { tiles::parse("1 2 3/4 5 0", {.size = tiles::Shape{3, 2}}); }), "mismatch");
  EXPECT_EQ(refusal_data([] { tiles::Board::parse("1 2 0 3\n1 2 3 0"); }), "ambiguous");
  EXPECT_EQ(refusal_data([] { tiles::read("absent"); }), "unreadable absent");
}

TEST(BoardText, AWarningIsDataAndText) {
  const tiles::Reading reading = io::read_board(Input::text("2\n123456780\n123456708\n", "b"));
  ASSERT_EQ(reading.diagnostics.size(), 1U);
  EXPECT_EQ(data_of(reading.diagnostics[0]), "ambiguous b batch");
  EXPECT_TRUE(reading.warnings.at(0).starts_with(reading.diagnostics[0].cause));
}

// A y for each solved 2x3 board, and the line of each fault.
std::string batch_outcomes(const std::string& text, std::optional<tiles::Shape> size) {
  io::BoardReader reader(Input::text(text), {.size = size});
  std::string outcomes;
  while (const auto entry = reader.next())
    outcomes += entry->board == tiles::Board({2, 3}) ? "y" : std::to_string(entry->error.value().line);
  EXPECT_EQ(reader.status(), Status::complete);
  return outcomes;
}

TEST(BoardText, ABatchRecoversFromABadBoardAndTakesAnyLayoutOfAKnownSize) {
  EXPECT_EQ(batch_outcomes("3\n123/450\n123/4q0\n\n123/450", std::nullopt), "y3y");
  EXPECT_EQ(batch_outcomes("4\n1 2 3\n4 5 0\n\n1 2 3 4 5 0 1 2 3 4 5 0\n1 2 3\n4 0\n\n1 2 3 4 5 0\n1 2\n3 4\n5 0",
                           tiles::Shape{2, 3}),
            "yyy6yy");
  EXPECT_EQ(refusal_data([] { batch_outcomes("# none\n", std::nullopt); }), "malformed");
}

std::string advice_on(const std::string& text) {
  const auto advice = io::read_board(Input::text(text, "b")).goal_advice;
  return advice ? data_of(*advice) : "none";
}

TEST(BoardText, ABoardThatAimsAtAnotherGoalSaysSo) {
  EXPECT_EQ(advice_on("1 2 3/0 8 4/7 6 5"), "ambiguous b goal=spiral");
  EXPECT_EQ(advice_on("1 0 2/3 4 5/6 7 8"), "ambiguous b goal=first");
  EXPECT_EQ(advice_on("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"), "ambiguous b goal=first");
  EXPECT_EQ(advice_on("# This puzzle is solvable\n3\n6 5 3\n2 7 8\n4 1 0\n"), "ambiguous b goal=spiral");
  // It can reach the usual goal, which is the opposite of what its author means.
  EXPECT_EQ(advice_on("# This puzzle is unsolvable\n3\n5 6 3\n2 7 8\n4 1 0\n"), "ambiguous b goal=spiral");
  for (const std::string text :
       {"5 6 3/2 7 8/4 1 0", "1 2 3/4 0 6/7 5 8", "2 1 3/4 5 6/7 8 0", "# This puzzle is solvable\n1 2 3/4 0 6/7 5 8",
        "1 2 3/0 8 4/7 6 5\n\n1 2 3/8 0 4/7 6 5"})
    EXPECT_EQ(advice_on(text), "none") << text;
}

TEST(BoardText, MovesAreTheBlanksInAnyNotation) {
  const auto moves = io::read_moves(Input::text("U2, left"), tiles::Notation::tile).moves;
  EXPECT_EQ(moves, (std::vector<tiles::WrittenMove>{{"U2", 'D', 2, 0, tiles::Notation::tile},
                                                    {"left", 'R', 1, 0, tiles::Notation::tile}}));
  EXPECT_EQ(io::read_moves(Input::text("8 -> 5")).moves.at(1),
            (tiles::WrittenMove{.text = "5", .tile = 5, .notation = tiles::Notation::numbers}));
  EXPECT_EQ(refusal_data([] { io::read_moves(Input::text("UL\nR0", "m")); }), "malformed m:2");
}

TEST(BoardText, APartialGoalIsTheSameHoweverItIsWritten) {
  const auto row = tiles::PartialGoal::row({3, 3});
  for (const char* text : {"Row", "1 2 3/? ? ?/? ? ?", "1 2 3/* * */* * *", "123/?\?\?/???", "123??????", "123/***/***",
                           "1 2 3 ? ? ? ? ? ?", "[[1, 2, 3], [?, ?, ?], [?, *, *]]", "1,2,3,\r\n?,?,?,\r\n?,?,?,\r\n",
                           "\xEF\xBB\xBF"
                           "First row\n1 2 3\n* * *\n* * *\n",
                           "1\t2\t3\n?\t?\t?\n?\t?\t?"})
    EXPECT_EQ(io::parse_goal(text, {3, 3}), row) << text;
  for (const char* text :
       {"fringe", " 1  2  3  4/ 5 ?? ?? ?\?/ 9 ?? ?? ?\?/13 ?? ?? ??", "1 2 3 4/5 ?\?\?/9 ?\?\?/13 ???"})
    EXPECT_EQ(io::parse_goal(text, {4, 4}), tiles::PartialGoal::fringe({4, 4})) << text;
  for (const char* text : {"1 ? ?/? ? 0", "1 ? ?/? ? _", "1 ? ?/? ? 6", "1 ? ?/* ? 0"})
    EXPECT_EQ(io::parse_goal(text, {2, 3}).tiles(), (std::vector{1, -1, -1, -1, -1, 0})) << text;
  for (const char* text : {"1 2 3/4 5 ?", "1 2 3/4 5 *", "1 2 3/4 ? 0"})
    EXPECT_EQ(io::parse_goal(text, {2, 3}), tiles::Board({2, 3})) << text;

  const auto refusal = [](const char* text) {
    return refusal_data([&] { io::read_goal(Input::text(text, "g"), {2, 3}); });
  };
  EXPECT_EQ(refusal("1 2 3/? ? *"), "ambiguous g:1");
  EXPECT_EQ(refusal("1 2/3 ?/? ?"), "mismatch g:1");
  EXPECT_EQ(refusal("1 2 2/? ? ?"), "malformed g:1");
  EXPECT_EQ(refusal("1 2 3 ? ?"), "malformed g:1");
  EXPECT_EQ(refusal("1 2 3\n? ? 5!"), "malformed g:2");
}

TEST(BoardText, GoalsAndSizesComeFromText) {
  EXPECT_EQ(io::parse_goal("Spiral", {3, 3}), tiles::Board({3, 3}, tiles::Goal::spiral));
  EXPECT_EQ(io::parse_goal("0 1 2 3 4 5", {2, 3}), tiles::Board({2, 3}, tiles::Goal::first));
  EXPECT_EQ(refusal_data([] { io::parse_goal("snake", {3, 3}); }), "invalid_argument");
  for (const char* text : {"3x4", "3X4", "3×4", "3*4", "3,4"}) EXPECT_EQ(io::parse_size(text), (tiles::Shape{3, 4}));
  EXPECT_EQ(io::parse_size("5"), (tiles::Shape{5, 5}));
  for (const char* text : {"", "0x3", "2x2x2", "axb"})
    EXPECT_EQ(refusal_data([&] { io::parse_size(text); }), "invalid_argument") << text;
  EXPECT_EQ(refusal_data([] { io::parse_size("2x1000001"); }), "too_large");
}

TEST(BoardText, AListWithEachTileOnceLacksOnlyItsSize) {
  for (const char* text : {"1 2 0 3 4", "3 1 2 9 4 5 6 7 8 0"})
    EXPECT_EQ(refusal_data([&] { tiles::parse(text); }), "ambiguous size=RxC") << text;
  EXPECT_EQ(refusal_data([] { tiles::parse("3 1 2 3 4 5 6 7 7 0"); }), "malformed");
}

TEST(BoardText, MovesMayHaveComments) {
  EXPECT_EQ(io::read_moves(Input::text("R2 D // first row\n# the rest\nL")).moves.size(), 3U);
  EXPECT_EQ(io::read_moves(Input::text("8 5 // done")).moves.at(1).tile, 5);
}

}  // namespace
}  // namespace fewest::test
