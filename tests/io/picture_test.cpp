#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include <fewest/io.hpp>

#include "helpers/folder.hpp"
#include "helpers/maps.hpp"
#include "io/image/original.hpp"
#include "io/pictures.hpp"
#include "io/refusals.hpp"

namespace fewest::test {
namespace {

grid::Route solve(const grid::Reading& reading) {
  return grid::Router(reading.map).route(reading.starts, reading.goals);
}

// A perfect maze with walls 2 pixels thick and corridors of 10, in a margin of 30.
class Drawn {
 public:
  grid::Map maze = grid::generate({17, 25, grid::MapKind::perfect, 4});

  bool is_wall(int row, int col) const {
    const auto cell_of = [](int pixel) {
      return pixel < 30 ? -1 : (pixel - 30) / 12 * 2 + ((pixel - 30) % 12 < 2 ? 0 : 1);
    };
    return maze.contains({cell_of(row), cell_of(col)}) && !maze.is_open({cell_of(row), cell_of(col)});
  }

  static void expect_solved(const std::string& file) {
    const grid::Reading reading = grid::parse(file);
    ASSERT_FALSE(reading.starts.empty()) << reading.description;
    const grid::Route route = solve(reading);
    ASSERT_TRUE(route);
    EXPECT_LT(std::hypot(route.waypoints.front().row - 31, route.waypoints.front().col - 37), 5);
    EXPECT_LT(std::hypot(route.waypoints.back().row - 126, route.waypoints.back().col - 169), 5);
    for (const Cell cell : route.waypoints)
      EXPECT_TRUE(cell.row >= 30 && cell.row < 128 && cell.col >= 30 && cell.col < 176);
  }
};

TEST(Picture, FindsTheGapsAndStaysInsideWhateverIsRoundTheMaze) {
  const Drawn drawn;
  const auto check = [&](Colour wall, Colour floor, const std::function<bool(int, int)>& extra) {
    Drawn::expect_solved(
        ppm(160, 210, [&](int row, int col) { return drawn.is_wall(row, col) || extra(row, col) ? wall : floor; }));
  };
  const auto nothing = [](int, int) { return false; };
  check(black, white, nothing);
  check(white, black, nothing);
  check({170, 190, 230}, {255, 253, 240}, nothing);
  check({220, 0, 0}, white, nothing);
  check(black, white, [](int row, int col) {
    return (row > 14 && row < 24 && col > 20 && col < 90 && col % 8 < 5) || std::hypot(row - 145, col - 195) < 11;
  });
  check(black, white, [](int row, int col) { return std::min({row, col, 159 - row, 209 - col}) == 3; });
}

TEST(Picture, ColouredMarksAreTheEnds) {
  const Drawn drawn;
  for (const auto& marks : {std::pair<Colour, Colour>{{0, 170, 40}, {230, 20, 20}}, {{255, 0, 0}, {0, 0, 255}}}) {
    const grid::Reading reading = grid::parse(ppm(160, 210, [&](int row, int col) {
      if (std::hypot(row - 97, col - 61) < 4) return marks.first;
      if (std::hypot(row - 49, col - 145) < 4) return marks.second;
      return drawn.is_wall(row, col) ? black : white;
    }));
    EXPECT_EQ(solve(reading).waypoints.front(), (Cell{97, 61}));
    EXPECT_EQ(solve(reading).waypoints.back(), (Cell{49, 145}));
  }
}

TEST(Picture, ColouredCaptionsAreNoMarks) {
  const Drawn drawn;
  Drawn::expect_solved(ppm(160, 210, [&](int row, int col) {
    const bool letter = col % 10 < 6;
    if (letter && row >= 4 && row < 12 && col >= 130 && col < 190) return Colour{230, 20, 20};
    if (letter && row >= 145 && row < 153 && col >= 20 && col < 80) return Colour{0, 0, 255};
    return drawn.is_wall(row, col) ? black : white;
  }));
}

// Rings of any number of sides, each with a door opposite the last.
TEST(Picture, OneGapLeadsToTheCentreOfARoundTriangularOrHexagonalMaze) {
  for (const int sides : {3, 6, 90}) {
    const grid::Reading reading = grid::parse(ppm(260, 260, [&](int row, int col) {
      double reach = 0;
      for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        reach = std::max(reach, (row - 130) * std::cos(angle) + (col - 130) * std::sin(angle));
      }
      const int ring = static_cast<int>(reach / 12);
      const bool door = std::abs(col - 130) < 5 && (row > 130) == (ring % 2 == 1);
      return ring >= 1 && ring <= 5 && reach - ring * 12 < 2 && !door ? black : white;
    }));
    ASSERT_EQ(reading.gaps.size(), 1U) << sides;
    EXPECT_LT(std::hypot(reading.goals.at(0).row - 130, reading.goals.at(0).col - 130), 10) << sides;
    EXPECT_GT(solve(reading).cost, 400) << sides;
  }
}

// The fixtures are one 9x13 maze, saved in each format, depth and orientation.
TEST(Picture, EveryFormatGivesTheSameMazeAndRefusesHalfOfIt) {
  const grid::Map maze = grid::generate({9, 13, grid::MapKind::perfect, 1});
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(FEWEST_SOURCE_DIR "/tests/fixtures/pictures")) {
    SCOPED_TRACE(entry.path());
    ++files;
    if (const std::string library = missing_library_for(entry.path()); !library.empty()) {
      const Diagnostic fault = refusal_of([&] { grid::read(entry.path()); });
      EXPECT_EQ(fault.code, ErrorCode::unsupported);
      EXPECT_NE(fault.cause.find(library), std::string::npos) << fault.cause;
      continue;
    }
    const grid::Map map = grid::read(entry.path()).map;
    ASSERT_EQ(map.rows(), 9);
    for (int cell = 0; cell < 9 * 13; ++cell)
      ASSERT_EQ(map.is_open({cell / 13, cell % 13}), maze.is_open({cell / 13, cell % 13}));
    const std::string content = content_of(entry.path());
    for (const std::size_t size : {content.size() / 2, content.size() - 8})
      EXPECT_EQ(refusal_data([&] { grid::parse(content.substr(0, size)); }), "damaged") << size;
  }
  EXPECT_GT(files, 20);
}

std::string red_channel_of(const grid::Reading& reading) {
  std::string reds(static_cast<std::size_t>(reading.map.cols()), '?');
  const auto note = [&](Cell cell, Colour colour) { reds.at(cell.col) = static_cast<char>(colour.red); };
  EXPECT_EQ(io::for_each_original_pixel(reading, note), Status::complete);
  return reds;
}

TEST(Picture, ItsPixelsCanBeHadAgainFromMemoryOrFromItsFile) {
  std::string content = "P5 3 1 255 a0z";
  const Folder folder;
  const auto file = folder.write("a.pgm", content);
  const grid::Reading from_file = grid::read(file);
  const grid::Reading from_text = io::read_map(io::Input::text(content));
  const grid::Reading from_view = grid::parse(content);
  content.assign(content.size(), ' ');
  for (const grid::Reading& reading : {from_file, from_text, from_view}) EXPECT_EQ(red_channel_of(reading), "a0z");
  EXPECT_EQ(from_file.files, std::vector{file});
  EXPECT_TRUE(from_text.files.empty());
  EXPECT_FALSE(io::has_picture(grid::parse("0 1\n0 0\n")));

  folder.write("a.pgm", "P5 2 1 255 az");
  EXPECT_EQ(refusal_of([&] { red_channel_of(from_file); }).code, ErrorCode::mismatch);
}

}  // namespace
}  // namespace fewest::test
