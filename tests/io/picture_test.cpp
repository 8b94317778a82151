#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "helpers/folder.hpp"
#include "helpers/maps.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::test {
namespace {

using io::Colour;
using Paint = std::function<Colour(int, int)>;

constexpr Colour black{0, 0, 0}, white{255, 255, 255};

std::string ppm(int rows, int cols, const Paint& paint) {
  std::string file = "P6 " + std::to_string(cols) + " " + std::to_string(rows) + " 255\n";
  for (int row = 0; row < rows; ++row)
    for (int col = 0; col < cols; ++col)
      for (const std::uint8_t channel : {paint(row, col).red, paint(row, col).green, paint(row, col).blue})
        file += static_cast<char>(channel);
  return file;
}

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
    const grid::Map map = grid::read(entry.path()).map;
    ASSERT_EQ(map.rows(), 9);
    for (int cell = 0; cell < 9 * 13; ++cell)
      ASSERT_EQ(map.is_open({cell / 13, cell % 13}), maze.is_open({cell / 13, cell % 13}));
    const std::string content = content_of(entry.path());
    for (const std::size_t size : {content.size() / 2, content.size() - 8})
      EXPECT_THROW(grid::parse(content.substr(0, size)), Error) << size;
  }
  EXPECT_GT(files, 20);
}

class Ros : public testing::Test {
 protected:
  grid::Reading read(const std::string& keys, const grid::ReadOptions& options = {}) const {
    folder_.write("map.pgm", "P2 5 2 255  0 80 128 205 254  254 254 254 254 100\n");
    return grid::read(folder_.write("map.yaml", "image: map.pgm\nresolution: 0.5\noccupied_thresh: 0.65\n" + keys),
                      options);
  }

  std::string top_row(const std::string& keys, const grid::ReadOptions& options = {}) const {
    const grid::Map map = read("origin: [0, 0, 0]\n" + keys, options).map;
    std::string row;
    for (int col = 0; col < map.cols(); ++col) row += map.is_open({0, col}) ? '.' : '#';
    return row;
  }

 private:
  Folder folder_;
};

TEST_F(Ros, EachModeSortsTheGreysAsNav2Does) {
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\n"), "####.");
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\n", {.unknown_is_open = true}), "##...");
  EXPECT_EQ(top_row("negate: true\nfree_thresh: 0.35\n"), "..###");
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\nmode: scale\n"), "##...");
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\nmode: Raw\n"), "..###");
  EXPECT_EQ(read("origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.25\n").warnings.size(), 1U);
  EXPECT_THROW(top_row("negate: 0\n"), Error);
  EXPECT_THROW(top_row("negate: 0\nfree_thresh: 0.2\nmode: other\n"), Error);
}

TEST_F(Ros, MetresFollowTheOriginAndYaw) {
  const grid::World world = read("origin: [10, 20, 1.5707963267948966]\nnegate: 0\nfree_thresh: 0.196\n").world.value();
  EXPECT_NEAR(world.centre_of({1, 4}).x, 9.75, 1e-9);
  EXPECT_NEAR(world.centre_of({1, 4}).y, 22.25, 1e-9);
  EXPECT_EQ(world.cell_at({9.4, 20.6}), (Cell{0, 1}));
}

}  // namespace
}  // namespace fewest::test
